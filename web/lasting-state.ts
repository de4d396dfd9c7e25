import { useState } from 'react';

const forgetters: (() => void)[] = [];

/**
 * Makes a hook for one component's fields, which are still there when the user comes back from another page.
 * They may hold files, which the tab's storage cannot, so a reload loses them.
 */
export function lastingState<Value extends object>(initial: Value): () => [Value, (change: Partial<Value>) => void] {
  let last = initial;
  forgetters.push(() => (last = initial));
  return function useLastingState() {
    const [value, setValue] = useState(last);
    return [value, (change) => setValue((last = { ...last, ...change }))];
  };
}

export function forgetLastingState(): void {
  for (const forget of forgetters) forget();
}
