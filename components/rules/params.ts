import { param } from "@/lib/model/view";

export const RULES_PARAMS = {
  /** The rule that is open. */
  rule: param.optionalText(),
  new: param.flag(),
  /** The log line that a new rule is drafted from. */
  archive: param.optionalText(),
  path: param.optionalText(),
  line: param.integer(1),
};
