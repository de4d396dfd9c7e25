import { createContext } from 'react';

/** Puts a whole form back as it is now. Removing a row changes more than its table: a profile's source, for one. */
export const RestoreContext = createContext<(() => void) | null>(null);
