import type { ArchiveDetails } from "../../model/api";
import { exampleArchivesSchema } from "../../model/api";
import { bundleFiles } from "../../model/bundle-files";
import { describeArchive } from "../archives/details";
import { receiveWhole } from "../archives/whole-upload";
import type { ArchiveRow } from "../catalogue/schema";
import { defineRoute, type RouteContext } from "../route";

type Example = NonNullable<ArchiveRow["example"]>;

const NAMES: Record<Example, string> = { broken: "Example: broken cluster", healthy: "Example: healthy twin" };

async function exampleArchive(
  { services, user, findArchive }: RouteContext,
  example: Example,
): Promise<ArchiveDetails> {
  const existing = (): Promise<{ id: string } | undefined> =>
    services.catalogue.selectFrom("archives").select("id").where("example", "=", example).executeTakeFirst();
  const create = async (): Promise<{ id: string }> => {
    const { exampleFiles } = await import("../../scenario");
    const files = Object.entries(exampleFiles(example)).map(([path, text]) => ({ path, content: new Blob([text]) }));
    const tar = bundleFiles(files);
    const upload = { fileName: `example-${example}.tar`, size: tar.size, target: { name: NAMES[example], example } };
    // The column is unique, so of two requests at once the later fails, and takes the other's archive.
    return receiveWhole(services, user, upload, tar.stream()).catch(
      async (error) => (await existing()) ?? Promise.reject(error),
    );
  };
  const { id } = (await existing()) ?? (await create());
  return describeArchive(services.catalogue, await findArchive(id), user);
}

export const examplesRoutes = [
  defineRoute({
    method: "POST",
    path: "/examples",
    summary: "Get a small synthetic broken cluster and its healthy twin, which are made and indexed on first request.",
    response: exampleArchivesSchema,
    handle: async (context) => ({
      broken: await exampleArchive(context, "broken"),
      healthy: await exampleArchive(context, "healthy"),
    }),
  }),
];
