export interface JobQueue {
  /** Begins to hand waiting archives to this process's runner. */
  start(): Promise<void>;
  /**
   * Says that archives wait, or that this one's upload has begun or ended. Never fails: the queue also looks through
   * the catalogue every few seconds, and finds what it was not told.
   */
  notify(archiveId?: string): void;
  /** Ends the runner's jobs too. */
  close(): Promise<void>;
}

export const SEARCH_EVERY_MS = 3000;
