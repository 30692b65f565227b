import { expect, test } from "vitest";
import { readSettings } from "../settings";
import { identityOf } from "./oidc";
import { withRole } from "./users";

const settings = (more = {}) =>
  readSettings({ GATHERLINE_OIDC_ISSUER: "https://sso.example.com", GATHERLINE_OIDC_CLIENT_ID: "x", ...more });
const identity = (claims: object, more = {}) => identityOf({ sub: "17", ...claims }, settings(more).oidc!);

test.each([
  [{ email: "a@example.com", email_verified: true, preferred_username: "a" }, "a@example.com"],
  [{ email: "boss@example.com", email_verified: false, preferred_username: "a" }, "a"],
  [{ preferred_username: "ana@corp.example" }, "ana@corp.example"],
  [{ email: "x@example.com", email_verified: false, preferred_username: "boss@example.com" }, "17"],
])("the login for %j is %s", (claims, login) => {
  expect(identity(claims).login).toBe(login);
});

test("the claims for the login and the groups can be chosen", () => {
  const chosen = { GATHERLINE_OIDC_USER_CLAIM: "upn", GATHERLINE_OIDC_GROUPS_CLAIM: "roles" };
  expect(identity({ upn: "a@corp", email: "b@corp", roles: "support" }, chosen)).toMatchObject({
    login: "a@corp",
    groups: ["support"],
  });
});

test("a required group must be there by its whole name", () => {
  const required = { GATHERLINE_OIDC_REQUIRED_GROUP: "support" };
  expect(() => identity({ groups: "support-alumni" }, required)).toThrow('"support"');
  expect(() => identity({}, required)).toThrow('"support"');
  expect(identity({ groups: ["support"] }, required).groups).toEqual(["support"]);
});

test("a user called token does not get the token's role", () => {
  const user = withRole(identity({ preferred_username: "token" }), settings({ GATHERLINE_ADMINS: "token" }));
  expect(user.admin).toBe(false);
});

test("an admin who was listed by subject stays one when the login is an address", () => {
  const user = withRole(identity({ preferred_username: "ana@corp.example" }), settings({ GATHERLINE_ADMINS: "17" }));
  expect(user).toMatchObject({ login: "ana@corp.example", admin: true });
});
