// Asks for the page to be redrawn when what is stored no longer has the stamp of what is on the screen.

const LOOK_MS = 2000;
// A request may be lost, so it is repeated, but a repeat would interrupt a redraw that is under way.
const REPEAT_MS = 10000;
const FORBIDDEN = 403;

/** @returns {null} */
const nothing = () => null;

/** @param {Mount<{ address: string, stamp: number | string }, { look: () => void }>} mount */
export default function ({ parentElement, data, setStateValue }) {
  const look = async () => {
    const answer = await fetch(data.address).catch(nothing);
    if (answer?.status === FORBIDDEN) return location.reload(); // The page then says that its link was revoked.
    const stamp = (await answer?.json().catch(nothing)) ?? null;
    if (!parentElement.isConnected || parentElement.look !== look) return;
    const hasChanged = stamp !== null && stamp !== data.stamp;
    if (hasChanged) setStateValue("changed", Date.now());
    setTimeout(look, hasChanged ? REPEAT_MS : LOOK_MS);
  };
  // This function is called again with each new stamp, and only the latest watch goes on.
  parentElement.look = look;
  setTimeout(look, LOOK_MS);
}
