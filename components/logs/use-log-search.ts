"use client";

import { useEffect, useState } from "react";
import type { ArchivePage, Query } from "@/lib/model/view";
import { useView } from "../ui";
import { FILTER_PARAMS, type FilterView, ownFilters } from "./params";

const isLogPage = (page: ArchivePage | undefined): boolean => page === "logs" || page === "patterns";

/**
 * What a tab's link adds to the shared filters, so that a search of the logs survives a visit to other pages. Those
 * take the text literally, so a regular expression waits here with the logs' own filters.
 */
export function useLogSearch(current: ArchivePage | undefined): (target: ArchivePage) => Query {
  const [view] = useView(FILTER_PARAMS);
  const [left, setLeft] = useState<FilterView | null>(null);
  const inLogs = isLogPage(current);
  useEffect(() => {
    if (inLogs) setLeft(view);
  }, [inLogs, view]);
  const search = inLogs ? view : left;
  return (target) => {
    if (!search) return {};
    if (!isLogPage(target)) return inLogs && search.regex ? { q: null } : {};
    if (inLogs || !search.regex) return ownFilters(search);
    return view.q ? { ...ownFilters(search), regex: null, exclude: null } : { ...ownFilters(search), q: search.q };
  };
}
