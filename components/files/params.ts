import { param } from "@/lib/model/view";

export const FILE_PARAMS = {
  /** A file or a folder. */
  path: param.text(),
  line: param.integer(1),
  /** In formatted JSON, the selected row. `line` stays the file's own. */
  row: param.integer(1),
  /** Words of the line, which select their row unless `row` is given. */
  quote: param.text(),
  raw: param.flag(),
  /** In a file, the text to find; in a folder, words of a file's path. */
  find: param.text(),
  regex: param.flag(),
  wrap: param.flag(),
};
