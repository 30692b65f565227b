import fc from "fast-check";
import { load } from "js-yaml";
import { describe, expect, it } from "vitest";
import { ocYaml } from "../yaml/testing/oc-yaml";
import { LineMasker, maskSecretFile, SECRET_TRIGGERS, TextMasker } from "./index";
import { base64, opaque, pem, SPECIMENS } from "./testing/specimens";

const TRIGGERS = Object.values(SECRET_TRIGGERS).flat();

/** Shows the masker only the lines that the log reader would. */
function maskLog(text: string) {
  const kinds: string[] = [];
  const masker = new LineMasker((kind) => kinds.push(kind));
  const isShown = (line: string) => masker.open || TRIGGERS.some((word) => line.toLowerCase().includes(word));
  const lines = text.split("\n").map((line) => (isShown(line) ? masker.mask(line) : line));
  return { text: lines.join("\n"), kinds };
}

function maskText(text: string) {
  const found: { kind: string; line: number }[] = [];
  return { text: new TextMasker((kind, line) => found.push({ kind, line })).mask(text, 1), found };
}

const eachLine = (text: string, wrap: (line: string) => string) => text.split("\n").map(wrap).join("\n");

const LOG_FORMS: Record<string, (text: string) => string> = {
  bare: (text) => text,
  kubelet: (text) => eachLine(text, (line) => `2024-03-01T10:00:00.123456789Z ${line}`),
  journal: (text) => eachLine(text, (line) => `Mar 01 10:00:00.123456 master-0 hyperkube[1821]: ${line}`),
  docker: (text) => eachLine(text, (line) => JSON.stringify({ log: `${line}\n`, stream: "stderr" })),
  quoted: (text) => `I0301 10:00:00.000001 1 sync.go:12] "Applied" content=${JSON.stringify(text)} attempt=2`,
};

describe.each(SPECIMENS)("$name", ({ name, kind, text, hidden }) => {
  const expectHidden = (masked: string, original: string) => {
    for (const part of hidden) expect(masked).not.toContain(part);
    expect(masked.split("\n")).toHaveLength(original.split("\n").length);
  };

  it("is masked in logs, and reported once", () => {
    for (const [form, wrap] of Object.entries(LOG_FORMS)) {
      const masked = maskLog(wrap(text));
      expectHidden(masked.text, wrap(text));
      expect(masked.kinds, `${name} in a ${form} log`).toEqual([kind]);
    }
  });

  it("is masked in text that comes a line at a time", () => {
    const masker = new TextMasker(() => {});
    const lines = text.split("\n").map((line, at) => masker.mask(`${line}\n`, at + 1));
    expectHidden(lines.join(""), `${text}\n`);
  });

  it("is masked in JSON, which stays valid", () => {
    for (const note of [text, JSON.stringify({ inner: text })]) {
      const json = JSON.stringify({ before: "kept", note, after: "kept" });
      const masked = maskText(json).text;
      expectHidden(masked, json);
      expect(JSON.parse(masked)).toMatchObject({ before: "kept", after: "kept" });
    }
  });

  it("is masked in YAML wherever that folds it, which stays valid", () => {
    // A trailing tab forces double quotes, and a leading "@" single ones.
    for (const note of [text, `${text}\n\t`, `@ ${text}`]) {
      for (let width = 0; width <= 100; width += 4) {
        const yaml = ocYaml({ a: { note, other: "kept" }, z: "kept" }, width);
        const masked = maskText(yaml).text;
        expectHidden(masked, yaml);
        expect(load(masked), masked).toEqual({ a: { note: expect.any(String), other: "kept" }, z: "kept" });
      }
    }
  });
});

it("masks an env entry named AUTH", () => {
  const entry = (value: string) => `- name: AUTH\n  value: ${value}`;
  expect(maskText(entry(opaque("a"))).text).toBe(entry("REDACTED"));
  expect(maskLog(entry(opaque("a"))).text).toBe(entry("REDACTED"));
});

it("masks a plain word after a directive that has its line to itself", () => {
  expect(maskText("<match **>\n  password changeme\n</match>\n").text).toContain("  password REDACTED\n");
});

it("masks the installer's password, in its file and where a terminal printed that", () => {
  const password = "Ab1Cd-Ef2Gh-Ij3Kl-Mn4Op";
  const capture = `$ cat auth/kubeadmin-password\n${password}\n$ ls`;
  for (const mask of [maskText, maskLog]) expect(mask(capture).text).toBe(capture.replace(password, "REDACTED"));
  expect(String(maskSecretFile("lab/auth/kubeadmin-password", Buffer.from(password))?.masked)).toBe("REDACTED");
  expect(maskSecretFile("lab/metadata", Buffer.from(password))).toBeNull();
  expect(maskSecretFile("howto-password.txt", Buffer.from("Ask the owner for it.\n"))).toBeNull();
});

describe("what is no secret", () => {
  it.each([
    pem("CERTIFICATE", "a"),
    pem("PUBLIC KEY", "b"),
    `client-certificate-data: ${base64(pem("CERTIFICATE", "c"))}`,
    `image: quay.io/org/app@sha256:${"ab12".repeat(16)}`,
    "pulling docker://registry.example.com:5000/org/app@v2",
    "uid: 79aefca2-83f0-4a24-b1b0-ff0331a675ed",
    'MountVolume.SetUp failed for volume "serving-cert" : secret "etcd-token" not found',
    'secrets "builder-token": not found',
    '"Syncing" secret="openshift-etcd/etcd-all-certs"',
    "secretName: etcd-client\npullSecret: my-registry\nsecret: webhook",
    "imagePullSecrets:\n- name: default-dockercfg-x7k2p",
    "- name: DB_PASSWORD\n  valueFrom:\n    secretKeyRef:\n      key: password\n      name: db",
    "- name: DB_PASSWORD\n  value: $(OTHER_PASSWORD)",
    "automountServiceAccountToken: false",
    "AutomountServiceAccountToken:*false,Tolerations:nil",
    "bearerTokenFile: /var/run/secrets/kubernetes.io/serviceaccount/token",
    "--tls-private-key=/etc/tls/private/tls.key --token-file=/run/token",
    "Unable to authenticate the request: [invalid bearer token, token lookup failed]",
    "failed to get token: context deadline exceeded",
    "could not read password: EOF",
    "password:\n  description: The password of the user\n  type: string",
    'f:password: {}\nk:{"name":"DB_PASSWORD"}:\n  f:value: {}',
    '{"name":"secret","value":660}',
    '["--password=", "--user=root"]',
    '{"initial-cluster-token":"etcd-cluster-1"}',
    `data:\n  token: ${base64("1289 bytes long")}\nkind: Secret`,
    "expected a line -----BEGIN PRIVATE KEY----- but found none\nretrying in a moment\nstill nothing here",
    'FLAG: --storage-driver-password="root"',
    '{"dep_openshift_apiserver_etcd_client_secret":"Ab1cDe=="}',
    "SEGMENT_PUBLIC_API_KEY: Zq7Zq7Zq7Zq7Zq7Zq7Zq7",
    "The keys are: \\n   tls.crt: the certificate   tls.key: key file contents \\n If unset,",
    "InvalidAccessKeyId: The AWS Access Key Id you provided does not exist",
    '{"reason":"ExpiredToken: expired"}',
    "token: the server has asked for credentials",
    "spec.password: Required value",
    "Access denied for user 'app'@'10.0.0.1' (using password: YES)",
    'FATAL: password authentication failed for user "app"',
    "password expired\npassword required\nPassword mismatch for user admin2",
    "password    requisite     pam_pwquality.so try_first_pass",
    "hashing the password sha512",
    "grafana-admin-password   Opaque   1   2024-05-06T10:00:00Z",
    "couldn't find key password in Secret shop/db-v2",
    'unexpected token "Foo1Bar2Baz3Quux4"',
    "WRONGPASS invalid username-password pair or user is disabled.",
    "requirepass is not set",
    "args:\n- --requirepass\n- $(QUEUE_PASS)\n",
    "description: enables authentication using keystone\n  password credentials\ntype: object",
    "the account starts with the password 'password'.",
    "etcdctl --user root endpoint health --key=/etc/tls/peer.key",
    "ipmitool -I lanplus -U root -f /tmp/pw power status",
    "htpasswd -c -B users.htpasswd admin",
    "helm upgrade web -p overlay",
    "Set-Cookie: theme=dark; Path=/a/rather/long/path/here",
    "stats auth Username:Password",
    "auth_pass {{ .Cluster.Name }}_api_vip",
    "- name: PWD\n  value: /opt/app-root/src",
    "- name: auth\n  value: enabled",
    "PWD=/root PASSWORD_FILE=db PASSWORD_MIN_LENGTH=12",
    "failed to load credentials: NoCredentialProviders: no valid providers",
    "credentials: aws-cloud-credentials",
    "ssh_key: ssh-rsa AAAAB3NzaC1yc2E1 bob",
    'data:\n  mode: fast\n  replicas: "1234"\n  name: frontend\nkind: ConfigMap',
    "mail from alice@example.com via https://example.com:8443/path?to=bob@example.com",
  ])("%s", (text) => {
    expect(maskText(text)).toEqual({ text, found: [] });
    expect(maskLog(text)).toEqual({ text, kinds: [] });
  });
});

describe("Secret objects", () => {
  const secret = { apiVersion: "v1", kind: "Secret", metadata: { name: "db" }, type: "Opaque" };
  const certificate = base64(pem("CERTIFICATE", "a"));
  const values = {
    data: { dsn: "YWJj", "tls.crt": certificate },
    stringData: { file: "one\ntwo\n", words: "a b ".repeat(40).trim() },
  };
  const masked = {
    data: { dsn: "REDACTED", "tls.crt": certificate },
    stringData: { file: expect.stringMatching(/^(REDACTED\s*)+$/), words: expect.stringMatching(/^(REDACTED ?)+$/) },
  };
  const map = { kind: "ConfigMap", data: { mode: "fast" } };

  it.each([ocYaml, JSON.stringify, (value: unknown) => JSON.stringify(value, null, 4)])(
    "lose every value but certificates, at any depth, and their neighbours none",
    (write) => {
      const result = maskText(write({ kind: "Template", objects: [map, { ...secret, ...values }, map] }));
      expect(load(result.text)).toEqual({ kind: "Template", objects: [map, { ...secret, ...masked }, map] });
      expect(result.found.map(({ kind }) => kind)).toEqual(Array(3).fill("Secret value"));
    },
  );

  it("lose the copy that `apply` leaves in an annotation", () => {
    const annotations = {
      "kubectl.kubernetes.io/last-applied-configuration": `${JSON.stringify({ ...secret, data: { dsn: "YWJj" } })}\n`,
    };
    for (const write of [ocYaml, JSON.stringify]) {
      expect(maskText(write({ ...secret, metadata: { annotations } })).text).not.toContain("YWJj");
    }
  });

  it.each([ocYaml, (value: unknown) => JSON.stringify(value, null, 4)])("lose their values in a log too", (write) => {
    const data = { dsn: base64("plain words"), seed: opaque("seed", 44), "tls.crt": certificate };
    for (const wrap of [LOG_FORMS.bare!, LOG_FORMS.kubelet!, LOG_FORMS.journal!]) {
      expect(maskLog(wrap(write({ ...secret, data })))).toEqual({
        text: wrap(write({ ...secret, data: { ...data, dsn: "REDACTED", seed: "REDACTED" } })),
        kinds: ["Secret value", "Secret value"],
      });
    }
  });

  it("lose the values that Go prints as numbers", () => {
    const bytes = (text: string) => `[${Buffer.from(text).join(" ")}]`;
    const line = `Data:map[a:${bytes(pem("PRIVATE KEY", "a"))} password:${bytes("hunter2")} z:${bytes("kept")}]`;
    expect(maskLog(line).text).toBe(`Data:map[a:[REDACTED] password:[REDACTED] z:${bytes("kept")}]`);
  });

  it("lose values written in flow style", () => {
    expect(maskText("kind: Secret\ndata: {a: YWJj, b: 'ZGVm'}\n").text).toBe(
      "kind: Secret\ndata: {a: REDACTED, b: 'REDACTED'}\n",
    );
  });
});

describe("masking", () => {
  it("reports the line of each secret", () => {
    expect(
      maskText(`a: 1\npassword: hunter2\nkey: |\n${eachLine(pem("PRIVATE KEY", "a"), (line) => `  ${line}`)}\n`).found,
    ).toEqual([
      { kind: "password", line: 2 },
      { kind: "private key", line: 5 },
    ]);
  });

  it("finds an env value that comes before its name", () => {
    expect(maskText("- value: hunter2\n  name: DB_PASSWORD\n").text).toBe("- value: REDACTED\n  name: DB_PASSWORD\n");
  });

  it("keeps JSON valid when the secret is a number", () => {
    expect(maskText('{"password":123456}').text).toBe('{"password":"REDACTED"}');
  });

  it("leaves another writer's lines alone in the middle of a key", () => {
    const [header, first, ...rest] = pem("PRIVATE KEY", "a").split("\n");
    const other = "I0301 10:00:00.000001 1 sync.go:12] waiting for caches";
    const masked = maskLog([header, first, other, ...rest, opaque("after", 64)].join("\n")).text.split("\n");
    expect(masked).toEqual([header, "REDACTED", other, "REDACTED", "REDACTED", rest[2], opaque("after", 64)]);
  });

  it("finds nothing more in its own output", () => {
    for (const { text } of SPECIMENS) expect(maskText(maskText(text).text).found, text).toEqual([]);
  });

  it("keeps the line count of any text", () => {
    const fragment = fc.constantFrom(
      ...TRIGGERS,
      ...SPECIMENS.map(({ text }) => text),
      ...`"'\\\n :=,{}%-|`,
      "  ",
      "kind: Secret\n",
      "data:\n",
    );
    fc.assert(
      fc.property(fc.array(fragment, { maxLength: 30 }), (parts) => {
        const text = parts.join("");
        expect(maskText(text).text.split("\n")).toHaveLength(text.split("\n").length);
        maskLog(text);
      }),
      { seed: 11, numRuns: 1500 },
    );
  });

  // Quadratic work on any of these would take hours, and so meet the suite's time limit.
  it.each([
    "@",
    "\\",
    "eyJ",
    "%40",
    "token:",
    "a token: ",
    'password="',
    "key-----",
    '"kind":"Secret",{',
    "://a:",
    "secret=a.",
    "a",
  ])("gets through a long line of %s", (unit) => {
    const line = `password=${unit.repeat(1e6 / unit.length)} Bearer ${opaque("end")}`;
    expect(new LineMasker(() => {}).mask(line)).not.toContain(opaque("end"));
  });
});
