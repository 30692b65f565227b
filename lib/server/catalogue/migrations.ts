import { type ColumnDefinitionBuilder, type CreateTableBuilder, type Migration, Migrator, sql } from "kysely";
import { SettingsError } from "../settings";
import type { Catalogue } from "./schema";

export type DialectName = "sqlite" | "postgres";

/** Holds epoch milliseconds and byte counts exactly, and both drivers return it as a number. */
const LARGE = "double precision";
const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();
const primary = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.primaryKey();
const goesWithArchive = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder =>
  column.references("archives.id").onDelete("cascade");
const partOfArchive = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => goesWithArchive(column).notNull();

/**
 * Add a new entry for every change; never edit a released one. On SQLite the migrator uses no transaction, so each
 * statement must be safe to repeat after a crash.
 */
function migrations(dialect: DialectName): Record<string, Migration> {
  return {
    "0001-catalogue": {
      async up({ schema }: Catalogue): Promise<void> {
        const table = (name: string): CreateTableBuilder<string, string> => schema.createTable(name).ifNotExists();
        const tables = [
          table("archives")
            .addColumn("id", "text", primary)
            .addColumn("name", "text", required)
            .addColumn("case_number", "text")
            .addColumn("created_at", LARGE, required)
            .addColumn("expires_at", LARGE)
            .addColumn("owner_id", "text", required)
            .addColumn("owner_name", "text", required)
            .addColumn("access", "text", required)
            .addColumn("example", "text", (column) => column.unique())
            .addColumn("family", "text", required)
            .addColumn("cluster_key", "text")
            .addColumn("known_clusters", "text", required)
            .addColumn("digest", "text")
            .addColumn("zones", "text", required)
            .addColumn("arriving", "integer", required)
            .addColumn("state", "text", required)
            .addColumn("error", "text")
            .addColumn("lease_id", "text")
            .addColumn("lease_until", LARGE, required)
            .addColumn("attempts", "integer", required)
            .addColumn("progress", "text")
            .addColumn("revision", "text")
            .addColumn("index_format", "integer")
            .addColumn("summary", "text"),
          table("uploads")
            .addColumn("id", "text", primary)
            .addColumn("name", "text", required)
            .addColumn("owner_id", "text", required)
            .addColumn("size", LARGE)
            .addColumn("received", LARGE, required)
            .addColumn("bytes_per_second", LARGE)
            .addColumn("complete", "integer", required)
            .addColumn("resumable", "integer", required)
            .addColumn("sha256", "text")
            .addColumn("local_path", "text")
            .addColumn("local_stamp", "text")
            .addColumn("updated_at", LARGE, required),
          table("archive_uploads")
            .addColumn("archive_id", "text", partOfArchive)
            .addColumn("upload_id", "text", (column) => column.notNull().references("uploads.id"))
            .addColumn("added_at", LARGE, required)
            .addColumn("indexed", "integer", required)
            .addPrimaryKeyConstraint("archive_uploads_key", ["archive_id", "upload_id"]),
          table("garbage").addColumn("key", "text", primary).addColumn("due_at", LARGE, required),
          table("notes")
            .addColumn("id", "text", primary)
            .addColumn("archive_id", "text", partOfArchive)
            .addColumn("text", "text", required)
            .addColumn("anchor", "text", required)
            .addColumn("view", "text")
            .addColumn("author_id", "text", required)
            .addColumn("author", "text", required)
            .addColumn("created_at", LARGE, required)
            .addColumn("updated_at", LARGE, required),
          table("verdicts")
            .addColumn("archive_id", "text", partOfArchive)
            .addColumn("finding_id", "text", required)
            .addColumn("verdict", "text", required)
            .addColumn("author", "text", required)
            .addColumn("updated_at", LARGE, required)
            .addPrimaryKeyConstraint("verdicts_key", ["archive_id", "finding_id"]),
          table("links")
            .addColumn("code", "text", primary)
            .addColumn("archive_id", "text", partOfArchive)
            .addColumn("other_archive_id", "text", goesWithArchive)
            .addColumn("view", "text", required)
            .addColumn("title", "text")
            .addColumn("author", "text", required)
            .addColumn("created_at", LARGE, required),
          table("sessions")
            .addColumn("digest", "text", primary)
            .addColumn("identity", "text", required)
            .addColumn("expires_at", LARGE, required),
          table("access_log")
            .addColumn("id", dialect === "postgres" ? "serial" : "integer", primary)
            .addColumn("time", LARGE, required)
            .addColumn("login", "text", required)
            .addColumn("action", "text", required)
            .addColumn("archive_id", "text", required)
            .addColumn("archive_name", "text", required)
            .addColumn("detail", "text"),
        ];
        for (const definition of tables) await definition.execute();
        const indexes = {
          archives: ["created_at", "family", "digest", "state"],
          archive_uploads: ["upload_id"],
          notes: ["archive_id"],
          links: ["archive_id", "other_archive_id"],
          access_log: ["archive_id"],
        };
        for (const [name, columns] of Object.entries(indexes)) {
          for (const column of columns) {
            await schema.createIndex(`${name}_${column}`).ifNotExists().on(name).column(column).execute();
          }
        }
      },
    },
    // Which finding a stored mark is on can be read only from its index, so marks/digest.ts completes this.
    "0002-team-memory": {
      async up(catalogue: Catalogue): Promise<void> {
        const table = (name: string): CreateTableBuilder<string, string> =>
          catalogue.schema.createTable(name).ifNotExists();
        const tables = [
          table("digests")
            .addColumn("archive_id", "text", (column) => primary(goesWithArchive(column)))
            .addColumn("revision", "text", required)
            .addColumn("cluster_id", "text")
            .addColumn("cluster_name", "text")
            .addColumn("version", "text")
            .addColumn("platform", "text")
            .addColumn("collected_at", LARGE)
            .addColumn("verdict", "text", required)
            .addColumn("headline", "text", required)
            .addColumn("words", "text", required),
          table("findings")
            .addColumn("archive_id", "text", partOfArchive)
            .addColumn("finding_id", "text", required)
            .addColumn("position", "integer")
            .addColumn("successor", "text")
            .addColumn("cause", "text")
            .addColumn("wording", "text", required)
            .addColumn("outline", "text", required)
            .addPrimaryKeyConstraint("findings_key", ["archive_id", "finding_id"]),
          table("moved_ids")
            .addColumn("archive_id", "text", (column) => primary(goesWithArchive(column)))
            .addColumn("moves", "text", required),
          table("rules")
            .addColumn("id", "text", primary)
            .addColumn("text", "text", required)
            .addColumn("author_id", "text", required)
            .addColumn("author", "text", required)
            .addColumn("edited_by", "text")
            .addColumn("created_at", LARGE, required)
            .addColumn("updated_at", LARGE, required),
        ];
        for (const definition of tables) await definition.execute();
        for (const [name, column] of [
          ["digests", "cluster_id"],
          ["findings", "cause"],
        ] as const) {
          await catalogue.schema.createIndex(`${name}_${column}`).ifNotExists().on(name).column(column).execute();
        }
        await addColumn(catalogue, "verdicts", "reviewed", "text");
        await addColumn(catalogue, "notes", "edited_by", "text");
        await addColumn(catalogue, "links", "author_id", "text");
        await addColumn(catalogue, "uploads", "at_top", "integer", (column) => column.notNull().defaultTo(0));
        await sql`update uploads set at_top = 1 where id in (
          select upload_id from archive_uploads as own
          where added_at = (select min(added_at) from archive_uploads where archive_id = own.archive_id)
        )`.execute(catalogue);
      },
    },
    "0003-renewals": {
      async up(catalogue: Catalogue): Promise<void> {
        await addColumn(catalogue, "archives", "analysis_version", "integer", (column) =>
          column.notNull().defaultTo(0),
        );
        await addColumn(catalogue, "archives", "analysis_rules", "text", (column) => column.notNull().defaultTo(""));
        await addColumn(catalogue, "archives", "renewal", "text");
        await addColumn(catalogue, "archives", "renew_after", LARGE, (column) => column.notNull().defaultTo(0));
      },
    },
    "0005-upload-metadata": {
      up: (catalogue: Catalogue): Promise<void> => addColumn(catalogue, "uploads", "metadata", "text"),
    },
    "0006-personal-tokens": {
      async up({ schema }: Catalogue): Promise<void> {
        await schema
          .createTable("tokens")
          .ifNotExists()
          .addColumn("id", "text", primary)
          .addColumn("digest", "text", (column) => column.notNull().unique())
          .addColumn("name", "text", required)
          .addColumn("owner_id", "text", required)
          .addColumn("identity", "text", required)
          .addColumn("created_at", LARGE, required)
          .addColumn("expires_at", LARGE, required)
          .addColumn("last_used_at", LARGE)
          .execute();
      },
    },
  };
}

/** SQLite has no ADD COLUMN IF NOT EXISTS. */
async function addColumn(
  catalogue: Catalogue,
  table: string,
  column: string,
  type: "text" | "integer" | typeof LARGE,
  build?: (column: ColumnDefinitionBuilder) => ColumnDefinitionBuilder,
): Promise<void> {
  const known = (await catalogue.introspection.getTables()).find(({ name }) => name === table);
  if (known?.columns.some(({ name }) => name === column)) return;
  await catalogue.schema.alterTable(table).addColumn(column, type, build).execute();
}

/** Safe to run from many processes at once: on PostgreSQL the migrator takes a lock. */
export async function migrate(catalogue: Catalogue, dialect: DialectName): Promise<void> {
  const migrator = new Migrator({
    db: catalogue,
    allowUnorderedMigrations: true,
    provider: { getMigrations: async () => migrations(dialect) },
  });
  const { error } = await migrator.migrateToLatest();
  if (error instanceof Error && error.message.includes("previously executed migration")) {
    throw new SettingsError("The catalogue was written by a newer Gatherline. Upgrade, or restore an older backup.");
  }
  if (error) throw error;
}
