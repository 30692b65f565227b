import type { Evidence, ObjectRef } from "../../model/contract";
import type { Micros } from "../../model/time";

export interface FieldChange {
  field: string;
  /** Null where the field is absent. */
  before: string | null;
  after: string | null;
}

/** One edit of one object, as far as the archive remembers it. */
export interface Change {
  object: ObjectRef;
  time: Micros | null;
  /** A user, if the audit log names one; else the tool that wrote. */
  who: string | null;
  /** A clause without who and when: "revision 2 of Deployment api changed …". */
  what: string;
  created?: boolean;
  /** Empty where the earlier values are lost. */
  differences: FieldChange[];
  evidence: Evidence[];
}
