/** Returns a function that starts the work, or has it done once more if it is under way. So requests never queue up. */
export function oneAtATime(work: () => Promise<unknown>): () => void {
  let busy = false;
  let again = false;
  return async () => {
    again = true;
    if (busy) {
      return;
    }
    busy = true;
    while (again) {
      again = false;
      // It fails while there is no game, or if the worker has crashed, and the game's view says so.
      await work().catch(() => {});
    }
    busy = false;
  };
}
