import { useState } from "react";
import { NEARBY_ITEMS } from "@/lib/model/timeline";

/** How long the lists of what happened near a selection are. Each new selection starts with short ones. */
export function useNearbyLimit(selection: string | null): { limit: number; isWhole: boolean; showAll(): void } {
  const [widened, setWidened] = useState<string | null>(null);
  const isWhole = widened !== null && widened === selection;
  return { limit: isWhole ? NEARBY_ITEMS.most : NEARBY_ITEMS.usual, isWhole, showAll: () => setWidened(selection) };
}
