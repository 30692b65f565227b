export { SECRET_TRIGGERS } from "./find-secrets";
export { maskPath } from "./mask-path";
export { LineMasker, maskDecoded, TextMasker } from "./maskers";
export { MASK } from "./scan";
export { maskSecretFile } from "./secret-files";
