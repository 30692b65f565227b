"use client";

import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { withQuery } from "@/lib/model/view";
import { apiResponse, Button, CopyButton, Dialog, DownloadLink, Loaded, useZone } from "../ui";

export interface ExportReportProps {
  /** From `apiUrl`, of a route that takes `format` (markdown or html) and `tz`. */
  href: string;
}

export function ExportReport(props: ExportReportProps): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button icon="download" onClick={() => setOpen(true)}>
        <span className="max-sm:sr-only">
          {/* Where the tabs share the header's row, the archive's name needs the room. */}
          Export <span className="xl:max-[90rem]:sr-only">report</span>
        </span>
      </Button>
      {open && (
        <Dialog wide title="Export report" onClose={() => setOpen(false)}>
          <ReportChoices {...props} />
        </Dialog>
      )}
    </>
  );
}

function ReportChoices({ href }: ExportReportProps): ReactNode {
  const tz = useZone();
  const url = (format: "markdown" | "html"): string => withQuery(href, { format, tz });
  const markdown = useQuery({
    queryKey: [url("markdown")],
    queryFn: async ({ signal }) => (await apiResponse(url("markdown"), { signal })).text(),
    // Notes and verdicts change between exports.
    gcTime: 0,
  });
  return (
    <Loaded query={markdown}>
      {(text) => (
        <>
          <p className="text-muted">
            Paste the Markdown into a case or bug. The HTML file stands alone, for a reader with no access. Secrets are
            masked; host names and addresses are not.
          </p>
          <textarea
            readOnly
            aria-label="Markdown report"
            value={text}
            className="field h-[42vh] bg-sunken py-2 font-mono text-xs"
          />
          <div className="flex justify-end gap-2">
            {(["html", "markdown"] as const).map((format) => (
              <DownloadLink key={format} href={url(format)}>
                Download {format === "html" ? "HTML" : "Markdown"}
              </DownloadLink>
            ))}
            <CopyButton text={text} variant="primary">
              Copy Markdown
            </CopyButton>
          </div>
        </>
      )}
    </Loaded>
  );
}
