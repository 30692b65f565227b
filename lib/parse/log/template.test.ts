import { expect, test } from "vitest";
import { templateHash, templateOf } from "./template";

const hash = (message: string) => templateHash(Buffer.from(message), 0, Buffer.byteLength(message));

test("names, numbers and addresses do not change a template", () => {
  const first = 'Probe for pod "dns/dns-default-abcde" failed after 12ms: dial tcp 10.0.0.1:53';
  const second = 'Probe for pod "web/shop-xqzkf" failed after 3.5s: dial tcp 192.168.7.20:8080';
  expect(hash(first)).toBe(hash(second));
  expect(templateOf(first)).toBe('Probe for pod "<*>" failed after <*>: dial tcp <*>');
  expect(templateOf(second)).toBe(templateOf(first));
});

test("words and their order do", () => {
  expect(new Set(["lease renewed", "lease lost", "lost lease"].map(hash)).size).toBe(3);
});

test("a payload's own time and level are left out, and so is a long tail", () => {
  expect(templateOf('time="2022-07-11 05:41:37Z" level=info msg="Stopped container 4f2a"')).toBe(
    '"Stopped container <*>"',
  );
  expect(templateOf("word ".repeat(40))).toBe(`${"word ".repeat(16)}…`);
});

test.each(["id=X", 'ID: "X"', '{"request_id":"X"}', "traceID=X", "audit-id=X", 'msg="sync uid=\\"X\\""'])(
  "the id in %s varies, with or without digits",
  (form) => {
    const messages = ["jAtNe", "vMhtT", "a1b2c"].map((id) => `resolving ${form.replace("X", id)} now`);
    expect(new Set(messages.map(hash)).size).toBe(1);
    expect(new Set(messages.map(templateOf)).size).toBe(1);
  },
);

test.each(["valid=X", "invalid: X", "INVALID: X", "the id X"])("%s names no id", (form) => {
  expect(hash(form.replace("X", "true"))).not.toBe(hash(form.replace("X", "false")));
});

test("so does an id in base64", () => {
  expect(new Set(["jAtNe", "a1+qj", "+abcd"].map((id) => hash(`sync id=${id} now`))).size).toBe(1);
});
