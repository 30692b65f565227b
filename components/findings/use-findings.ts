import type { UseQueryResult } from "@tanstack/react-query";
import { type ApiError, useApi } from "@/components/ui";
import type { DetailedFinding } from "@/lib/model/findings";

export function useFindings(
  archiveId: string,
  wanted = true,
): UseQueryResult<{ findings: DetailedFinding[] }, ApiError> {
  return useApi(wanted ? `/archives/${encodeURIComponent(archiveId)}/findings` : null);
}
