import { param } from "@/lib/model/view";

export const TABLE_PARAMS = {
  group: param.text(),
  labels: param.text(),
  unhealthy: param.flag(),
  sort: param.text(),
  descending: param.flag(),
};

export const OBJECT_PARAMS = {
  group: param.text(),
  kind: param.text(),
  ns: param.text(),
  name: param.text(),
  /** Without it the page opens on whichever says more about this object. */
  tab: param.choice(["", "summary", "yaml", "compare"], ""),
  /** What it is compared with: "name" or "namespace/name". */
  other: param.text(),
  /** In the YAML. */
  find: param.text(),
  line: param.integer(1),
  /** On the object's lane. */
  item: param.optionalText(),
};
