/** One way in which the database differs from what the code expects, and the statement that would mend it. */
export interface Drift {
  message: string;
  repair: string | null;
}
