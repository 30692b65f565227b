import { useEffect } from "react";

/** The failures that some part of the page shows in place, with its own retry. */
export const ownedFailures = new Set<unknown>();

export function useOwnFailure(error: unknown): void {
  useEffect(() => {
    ownedFailures.add(error);
    return () => void ownedFailures.delete(error);
  }, [error]);
}
