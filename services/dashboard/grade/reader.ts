import { type Context, createContext } from 'react';

/** Whether the reader is on the course's staff, and so must not be addressed as the student. */
export const ReaderIsStaff: Context<boolean> = createContext(false);
