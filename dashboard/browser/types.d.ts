// The shapes that Python sends, and those that the modules share. Only the type checker reads this.

type Card = string; // Such as "QS", or "??" for one that is not seen.
type Seat = number;
type Step = string; // An event's address.
type Points = (number | null)[];
type Played = { seat: Seat | null; card: Card };

// From views/replay/.

interface Outline {
  title: string;
  rules: string;
  timed: boolean;
  tricksInHand: number;
  players: string[];
  plateNames: string[];
  shortNames: string[];
}

interface Frame {
  step: Step;
  event: string;
  text: string;
  trickNumber: number;
  hands: Card[][];
  hidden: number[];
  passed: Card[];
  trick: Played[];
  winner: Seat | null;
  toMove: Seat | null;
  legal: Card[];
  why: Record<Card, string>;
  broken: boolean;
  voids: string[];
  marks: string[];
  points: number[];
  score: number[] | null;
  totals: Points | null;
  teamTotals: Points | null;
  winners: Seat[];
  scored: boolean;
  secondsLeft: number | null;
}

type TrickRow = { plays: Played[]; winner: Seat | null; points: number; moon?: boolean };
type Pass = { size: number; inOrder: boolean; dealt: Card[][] };
type HandScore = { points: Points | null; counted: boolean; ruled: boolean; faulty: boolean };

interface Hand {
  number: number;
  direction: string;
  frames: Frame[];
  pass: Pass | null;
  deadCount: number;
  hasCards: boolean;
  tricks: (TrickRow & { frame: number })[];
  remarks: string[];
  /** Who played this hand, in a game with a substitute. */
  seated: Pick<Outline, "players" | "plateNames" | "shortNames"> | null;
  hindsight: Card[];
  dead: Card[];
  timeline: { frame: number; mark: string }[];
}

// Outside the hands that were sent, a finding has only its `hand` and `step`.
interface Finding {
  hand: number;
  step: Step;
  title: string;
  message: string;
  card: Card | null;
  evidence: Card[];
  trick: number | null;
  line: number | null;
  source: string | null;
  ruled: boolean;
}

type MovePlace = { hand: number; step: Step; seat: Seat };
type BriefMove = MovePlace & { grade: string; loss: number; trick: number | null };
type CostlyMove = BriefMove & { said: string };
type MoveOption = { cards: Card[]; cost: number };

interface Move extends BriefMove {
  kind: "pass" | "play";
  cards: Card[];
  options: MoveOption[];
  reason: string;
  did: string;
  verdict: string;
  isForced: boolean;
  summary?: SeatSummary;
}

interface SeatSummary {
  seat: Seat;
  player: string;
  hands: number;
  loss_per_hand: number;
  inaccuracies: number;
  mistakes: number;
  blunders: number;
  costliest: CostlyMove[];
}

interface Review {
  estimates: string;
  done: number;
  waiting: number;
  faults?: MovePlace[]; // `seenUpTo` leaves these two out.
  moves?: Move[];
  answers?: string | null;
  mayChange?: boolean;
  // The view of all hands has `seats`, and a seat's view has the three after it.
  seats?: SeatSummary[];
  firstDone?: number | null;
  firstWaiting?: number | null;
  summariesBefore?: Record<number, SeatSummary>;
}

interface OtherLine {
  cards: string[]; // A pass comes first, as "2.QS.AH.KH".
  frames: (Frame & { trickRow: TrickRow; lineOver: boolean })[];
  score: Points | null;
  real: Points | null;
  imagined: boolean;
}

// A row has each side's chance in percent. The first is from before any hand.
type Chances = { sides: string[]; rows: (number[] | null)[] };

interface ReplayData extends Outline {
  seat: Seat | null;
  handCount: number;
  hands: Hand[];
  scores: HandScore[];
  chances: Chances | null;
  findings: Finding[];
  review: Review;
  step: Step;
  answers?: string | null;
  line?: OtherLine | null;
  offline?: boolean;
  hasSeatViews?: boolean;
  practice?: { outcome: string | null; lesson: string };
}

// From services/table/ and widgets/outbox.py.

type Answers = Record<string, { length?: number; refused?: string; doubted?: boolean }>;
type LiveGame = Outline & { game: string; length: number; answers: Answers };

interface PlayData extends LiveGame {
  seat: Seat;
  stage: "pass" | "play" | "wait" | "moon" | "deal" | "over";
  prompt: string;
  mayExpose: boolean;
  mayFinish: boolean;
  hand: Hand & { pass: Pass };
  scores: HandScore[];
  hint?: Card[];
}

type Moons = number[][][]; // For each seat, the rows that its moon can give.
type PadRow = { hand: number; points: Points; totals: Points; faulty: boolean; counted: boolean; moons: Moons | null };

interface PadData extends LiveGame {
  hand: number;
  passes: string[];
  whole: number | null;
  lowest: number;
  moons: Moons;
  headings: string[];
  shortHeadings: string[];
  rows: PadRow[];
  totals: Points;
  result: string | null;
  over: boolean;
  problems: string[];
  undo: string | null;
  cards: { deck: Card[]; fallen: Card[]; toMove: Seat | null; hand: number; trickNumber: number; trick: Played[]; winner: Seat | null };
  exposes: boolean;
  choosesMoon: boolean;
  sweeps: Moons; // The points of each seat's moons before they are scored as one.
  lastHand: number | null;
  hasDirector: boolean;
  formerGames: string[]; // The ids that this table had before its players were moved.
  now: number; // The server's time, in milliseconds.
  called: number[];
}

interface BoardTable {
  id: string;
  title: string;
  progress: string;
  seats: { name: string; total: number | null; won: boolean }[];
  calls: number[];
}

interface BoardData {
  address: string;
  tables: BoardTable[];
  opensCalls: boolean;
}

// What the browser sends.

type Send = (state: string, value: unknown) => void;
type Want = { id?: string; seat?: Seat | null; step?: Step; hand?: number; line?: string[]; sawAnswer?: boolean };

// Which fields a tap has depends on its kind: see `events_for` in live_game.py and playing.py.
interface Tap {
  kind: "score" | "card" | "deal" | "pass" | "claim" | "expose" | "moon" | "go" | "finish" | "undo" | "time_expired" | "end_reported" | "call";
  points?: number[];
  hand?: number | null;
  typedFor?: number | null;
  madeAt?: number; // By the server's clock.
  sure?: boolean;
  card?: Card;
  cards?: Card[];
  seat?: Seat | null;
  hands?: string[];
  passes?: string[];
  choice?: string;
}

type PostedTap = Tap & { id: string; seen: number };
type Refusal = { why: string; doubted?: boolean; taps: Tap[] };

// Within the browser.

// What Streamlit gives a component. `Kept` is what the component keeps on its parent.
type Mount<Data, Kept = unknown> = { parentElement: ShadowRoot & Partial<Kept>; data: Data; setStateValue: Send };
type Attributes = Record<string, string | number | false | null | undefined | ((event: any) => unknown)>;
type Child = Node | string | number | false | null | undefined | Child[];
type Badge = { sign: string; kind: string; said: string };
type Way = number; // 1 for forwards, and -1 for back.
type Unit = "card" | "trick" | "hand" | "finding" | "mistake";
type Address = Record<string, string | number | null>; // The parts of the page's query.
type ShownLine = OtherLine & { shown: number };
type ReviewedHand = Hand & { seat: Seat | null; moves: Move[]; summaryBefore?: SeatSummary };

interface KeptByPad {
  mode: "score" | "cards" | "more";
  typed: Record<string, string>;
  typedFor: number | null;
  editing: number | null;
  refused: Refusal | null;
  note: string | null;
}

interface TableScene {
  data: Outline & { seat: Seat | null };
  hand: Hand;
  frame: Frame;
  lit: Set<Card | null | undefined>;
  picks?: import("./table-view.js").Picks | null;
  mustPass?: boolean | null;
  badges?: Map<Card, Badge> | null;
  clickWords?: string;
  tryCard?: (card: Card) => void;
  hint?: (said: string) => void;
}

interface Moment {
  data: ReplayData;
  hand: ReviewedHand;
  place: number;
  line: ShownLine | null;
  move: Partial<Move> | undefined; // As a question, it does not say what was played.
  isQuiz: boolean;
}

interface Scene extends Moment, Omit<Required<TableScene>, keyof Moment> {
  frame: Frame & { lineOver?: boolean };
  findings: Finding[];
  replay: import("./replay.js").Replay;
  lastPlace: number;
  goToHand: (number: number) => void;
  goToTrick: (index: number) => void;
  jump: (place: number) => void;
  leaveLine: () => void;
}
