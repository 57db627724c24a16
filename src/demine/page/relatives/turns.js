let queue = Promise.resolve();

/**
 * Each gesture waits for the reply to the last, so that a quick player's is judged by the game as it then is.
 * @param {() => unknown} act gives the promise of its reply, if it makes a move
 */
export function inTurn(act) {
  queue = queue.then(async () => void (await act())).catch(reportError);
}
