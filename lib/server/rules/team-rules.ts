// The team's rules: the operator's folder, and those written in the dashboard, which the catalogue keeps.
import { type ReadRule, type ReadRules, readRules } from "../../analysis/rules/custom/read-rules";
import type { User } from "../../model/api";
import type { SavedRules, TeamRules } from "../../model/api/rules";
import { forbidden, notFound } from "../api-error";
import { isSamePerson } from "../auth/users";
import { type Catalogue, isoTime, type RuleRow } from "../catalogue/schema";
import type { Stores } from "../stores";
import { checkRules } from "./check-rules";
import { readRuleFolder } from "./rule-folder";

/** What a problem's `file` says of text that was sent, or is kept in the catalogue. */
export const TYPED = "rule";

type Source = Pick<Stores, "catalogue" | "settings">;

function canEdit(user: User, row: RuleRow): boolean {
  return user.admin || user.id === row.author_id;
}

/** Where both have an id, the folder's rule holds. */
export async function teamRules({
  catalogue,
  settings,
}: Source): Promise<ReadRules & { rows: Map<ReadRule, RuleRow> }> {
  const { rules, problems } = await readRuleFolder(settings.rulesDir);
  const rows = new Map<ReadRule, RuleRow>();
  for (const row of await catalogue.selectFrom("rules").selectAll().orderBy("id").execute()) {
    const read = readRules([{ name: `saved rule ${row.id}`, text: row.text }]);
    const [rule, rival] = [read.rules[0], rules.find((other) => other.rule.id === row.id)];
    problems.push(...read.problems);
    if (rule && rival)
      problems.push({ file: rule.file, line: rule.line, message: `id: ${rival.file} has it too, and holds.` });
    else if (rule) rows.set(rule, row);
  }
  return { rules: [...rules, ...rows.keys()], problems, rows };
}

export async function describeRules(source: Source, viewer: User): Promise<TeamRules> {
  const { rules, problems, rows } = await teamRules(source);
  const described = rules.map((read) => {
    const [{ id, title, severity, link = null }, row] = [read.rule, rows.get(read)];
    return {
      ...{ id, title, severity, link, text: read.text },
      file: row ? null : read.file,
      author: row?.author ?? null,
      editedBy: row?.edited_by ?? null,
      updatedAt: row ? isoTime(row.updated_at) : null,
      canEdit: row !== undefined && canEdit(viewer, row),
    };
  });
  return { rules: described, problems };
}

export async function editableRule(catalogue: Catalogue, user: User, id: string): Promise<RuleRow> {
  const row = await catalogue.selectFrom("rules").selectAll().where("id", "=", id).executeTakeFirst();
  if (!row) throw notFound("The dashboard keeps no such rule. One from the server's folder is changed there.");
  if (!canEdit(user, row)) throw forbidden(`Only ${row.author} or an admin may change this rule. Ask one of them.`);
  return row;
}

interface Saving {
  text: string;
  /** Whether a rule may take the place of the saved one with its id. */
  replace: boolean;
  /** The saved rule that this text is a new version of, under whatever id. */
  edited?: RuleRow;
}

/** Saves every good rule in the text, and says what is wrong with the others. */
export async function saveRules(
  { catalogue, settings }: Source,
  user: User,
  { text, replace, edited }: Saving,
): Promise<SavedRules> {
  const { rules, problems } = await checkRules([{ name: TYPED, text }]);
  const refuse = (line: number, message: string): void => void problems.push({ file: TYPED, line, message });
  if (rules.length + problems.length === 0)
    refuse(1, "There is no rule in this. One needs an id, a title and a match.");
  if (edited && rules[1]) refuse(rules[1].line, "Only one rule is being edited. Save this other one by itself.");
  if (edited && problems.length > 0) return { saved: [], problems };
  const folder = await readRuleFolder(settings.rulesDir);
  const saved: string[] = [];
  await catalogue.transaction().execute(async (transaction) => {
    for (const { rule, line, text } of rules) {
      const inFolder = folder.rules.find((other) => other.rule.id === rule.id);
      const holder = await transaction.selectFrom("rules").selectAll().where("id", "=", rule.id).executeTakeFirst();
      const replaceable =
        !holder || holder.id === edited?.id || holder.text === text || (replace && canEdit(user, holder));
      if (inFolder?.text === text && !edited) continue;
      if (inFolder || !replaceable) {
        refuse(
          line,
          `id: ${rule.id} is taken by ${inFolder?.file ?? `a rule of ${holder?.author}`}. Give this one another.`,
        );
        continue;
      }
      const earlier = edited ?? holder;
      saved.push(rule.id);
      if (earlier?.text === text) continue;
      const { author_id = user.id, author = user.name, created_at = Date.now() } = earlier ?? {};
      const edited_by = isSamePerson(user, { id: author_id, name: author }) ? null : user.name;
      const columns = { text, author_id, author, edited_by, created_at, updated_at: Date.now() };
      if (earlier) await transaction.deleteFrom("rules").where("id", "=", earlier.id).execute();
      await transaction
        .insertInto("rules")
        .values({ id: rule.id, ...columns })
        .execute();
    }
  });
  return { saved, problems };
}
