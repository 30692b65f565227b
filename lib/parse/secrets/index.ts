export { SECRET_TRIGGERS } from "./find-secrets";
export { LineMasker, TextMasker } from "./maskers";
export { MASK } from "./scan";
