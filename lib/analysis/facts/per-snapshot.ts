import type { Snapshot } from "../../model/snapshot";

/** A reading that is made once for each snapshot, whoever asks. */
export function perSnapshot<Value>(read: (snapshot: Snapshot) => Value): (snapshot: Snapshot) => Value {
  const values = new WeakMap<Snapshot, Value>();
  return (snapshot) => {
    if (!values.has(snapshot)) values.set(snapshot, read(snapshot));
    return values.get(snapshot) as Value;
  };
}
