/** Remembers what a function returned for each object, for as long as the object lives. */
export function memoized<Key extends object, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const results = new WeakMap<Key, Result>();
  return (key) => {
    if (!results.has(key)) {
      results.set(key, compute(key));
    }
    return results.get(key) as Result;
  };
}
