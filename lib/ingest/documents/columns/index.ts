import { type JsonObject, textAt } from "../../../model/json";
import type { ObjectType } from "../object-types";
import { typeKey } from "../selections";
import { type Cells, conditionStatus } from "./cells";
import { KUBERNETES_PRINTERS } from "./kubernetes";
import { OPENSHIFT_PRINTERS } from "./openshift";

const PRINTERS = new Map(Object.entries({ ...KUBERNETES_PRINTERS, ...OPENSHIFT_PRINTERS }));
const TELLING_CONDITIONS = ["Ready", "Available", "Degraded", "Reachable"];

/** What `oc get` prints for the object, less its name, namespace and age. */
export function columnsOf(type: ObjectType, object: JsonObject): Cells {
  return (PRINTERS.get(typeKey(type)) ?? statusCells)(object);
}

function statusCells(object: JsonObject): Cells {
  const cells: Cells = {};
  const status = textAt(object, "status", "phase") ?? textAt(object, "status", "state") ?? textAt(object, "status");
  if (status !== null) cells.STATUS = status;
  for (const type of TELLING_CONDITIONS) {
    const value = conditionStatus(object, type);
    if (value !== "") cells[type.toUpperCase()] = value;
  }
  return cells;
}
