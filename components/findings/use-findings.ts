import type { UseQueryResult } from "@tanstack/react-query";
import { type ApiError, useApi } from "@/components/ui";
import type { DetailedFinding } from "@/lib/model/findings";

export function useFindings(archiveId: string): UseQueryResult<{ findings: DetailedFinding[] }, ApiError> {
  return useApi("/archives/{id}/findings", { id: archiveId });
}
