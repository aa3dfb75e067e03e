// As much of a browser as the outbox and the pad's logic use.

// A new device, with nothing stored and a clock that the test moves. Gives what it has stored.
export function newDevice(test) {
  const stored = new Map();
  test.mock.timers.enable();
  const value = {
    getItem: (name) => stored.get(name) ?? null,
    setItem: (name, text) => stored.set(name, text),
    removeItem: (name) => stored.delete(name),
  };
  Object.defineProperty(globalThis, "localStorage", { value, configurable: true });
  return stored;
}

export const newRoot = () => ({ isConnected: true, scrollIntoView() {} });
