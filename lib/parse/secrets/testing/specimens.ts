import { createHash } from "node:crypto";
import { gzipSync } from "node:zlib";

export interface Specimen {
  name: string;
  kind: string;
  text: string;
  /** Parts of `text`, none of which may be left after masking. */
  hidden: string[];
}

/** Random-looking letters and digits, the same for the same seed. */
export function opaque(seed: string, length = 32): string {
  const digests = [0, 1, 2].map((round) => createHash("sha512").update(`${seed}${round}`).digest("base64"));
  return `Zq7${digests.join("").replace(/[^A-Za-z0-9]/g, "")}`.slice(0, length);
}

export function base64(text: string | Buffer): string {
  return Buffer.from(text).toString("base64");
}

function pemLines(seed: string): string[] {
  return [
    opaque(`${seed}1`, 64),
    `${opaque(`${seed}2`, 30)}+/${opaque(`${seed}3`, 32)}`,
    `${opaque(`${seed}4`, 10)}==`,
  ];
}

export function pem(label: string, seed: string): string {
  return [`-----BEGIN ${label}-----`, ...pemLines(seed), `-----END ${label}-----`].join("\n");
}

function pullSecret(auth: string): string {
  return JSON.stringify({ auths: { "registry.example.com": { auth } } });
}

function specimen(name: string, kind: string, write: (secret: string) => string, secret = opaque(name)): Specimen {
  return { name, kind, text: write(secret), hidden: secret.split(/[\s]+/) };
}

function key(name: string, write: (pem: string) => string, label = "RSA PRIVATE KEY"): Specimen {
  return {
    name,
    kind: "private key",
    text: write(pem(label, name)),
    hidden: pemLines(name).map((line) => line.slice(0, 10)),
  };
}

const JWT_HEADER = Buffer.from('{"alg":"RS256"}').toString("base64url");
const CLIENT = "API key or client secret";

/** One of every kind of secret, in each form that archives hold it. */
export const SPECIMENS: Specimen[] = [
  specimen("pull secret", "pull secret", pullSecret),
  specimen("URL-encoded pull secret", "pull secret", (s) => `source data:,${encodeURIComponent(pullSecret(s))}`),
  specimen("base64 pull secret", "pull secret", (s) => `read ${s} from disk`, base64(pullSecret(opaque("a")))),
  ...[1, 2, 3].map((shift) =>
    specimen(
      `base64 pull secret shifted by ${shift}`,
      "pull secret",
      (s) => `blob ${s}`,
      base64("#".repeat(shift) + pullSecret(opaque(`b${shift}`))),
    ),
  ),
  specimen("gzipped pull secret", "pull secret", (s) => `data:;base64,${s}`, base64(gzipSync(pullSecret(opaque("c"))))),
  key("PEM key", (text) => text),
  key("PKCS 8 key between other text", (text) => `loaded this key:\n${text}\nand went on`, "PRIVATE KEY"),
  key("encrypted key", (text) =>
    text.replace("\n", "\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,0123456789ABCDEF0123456789ABCDEF\n\n"),
  ),
  key("key with no END line", (text) => text.replace(/\n-----END.*/, ""), "EC PRIVATE KEY"),
  key("key in JSON", (text) => JSON.stringify({ material: text })),
  key("key on one line", (text) => text.replaceAll("\n", " ")),
  key("URL-encoded key", (text) => `data:,${encodeURIComponent(text)}`),
  specimen("base64 key", "private key", (s) => `value ${s}`, base64(pem("EC PRIVATE KEY", "d"))),
  specimen(
    "base64 key after a certificate",
    "private key",
    (s) => s,
    base64(`${pem("CERTIFICATE", "e")}\n${pem("PRIVATE KEY", "f")}`),
  ),
  specimen("wrapped base64 key", "private key", (s) => s, base64(pem("PRIVATE KEY", "g")).replace(/.{76}/g, "$&\n")),
  specimen("kubeconfig key", "private key", (s) => `users:\n- user:\n    client-key-data: ${s}\n  name: admin`),
  specimen(
    "base64 kubeconfig",
    "private key",
    (s) => s,
    base64(`apiVersion: v1\nusers:\n- user:\n    client-key-data: ${opaque("h")}\n`),
  ),
  specimen("bearer token", "token", (s) => `curl -H "Authorization: Bearer ${s}" https://api.example.com`),
  specimen(
    "JWT",
    "token",
    (s) => `rejected ${JWT_HEADER}.${s.replace(" ", ".")} as expired`,
    `${opaque("i", 60)} ${opaque("j", 43)}`,
  ),
  specimen("OpenShift token", "token", (s) => `logged in with sha256~${s}`, opaque("k", 43)),
  specimen("token flag", "token", (s) => `oc login --token=${s} --server=https://api.example.com`),
  specimen("bootstrap token", "token", (s) => `user:\n  token: ${s}`, "abcdef.0123456789abcdef"),
  specimen("token in a query", "token", (s) => `GET /hook?access_token=${s}&page=2`),
  specimen("GitHub token", "token", (s) => `cloning with ghp_${s}`),
  specimen("Slack webhook", "token", (s) => `posting to https://hooks.slack.com/services/T01/B02/${s}`),
  specimen("basic authentication", "password", (s) => `Authorization: Basic ${s}`, base64("admin:Tr0ub4dor")),
  specimen("AWS key id", "cloud key", (s) => `using key ${s} now`, `AKIA${"Q7".repeat(8)}`),
  specimen(
    "AWS secret key",
    "cloud key",
    (s) => `[default]\naws_secret_access_key = ${s}`,
    `${opaque("l", 20)}/${opaque("m", 19)}`,
  ),
  specimen("Google API key", "cloud key", (s) => `key ${s} refused`, `AIza${opaque("n", 35)}`),
  specimen("Azure storage key", "cloud key", (s) => `AccountName=logs;AccountKey=${s}==;EndpointSuffix=example.net`),
  specimen("signed URL", "cloud key", (s) => `https://blob.example.com/disk?sv=2020&sig=${s}&sp=r`),
  specimen("Azure client secret", CLIENT, (s) => `{"aadClientId": "app", "aadClientSecret": "${s}"}`),
  specimen("API key", CLIENT, (s) => `monitoring:\n  api_key: ${s}`),
  specimen("password in a URL", "password", (s) => `proxy http://alice:${s}@proxy.example.com:3128/ refused`),
  specimen(
    "password with an @ in a URL",
    "password",
    (s) => `https://bob@corp:${s.replace(" ", "@")}@proxy.example.com`,
    "Xy1kq Wv9zt",
  ),
  specimen(
    "password in an encoded URL",
    "password",
    (s) => `data:,${encodeURIComponent(`HTTP_PROXY=http://alice:${s}@proxy:80\n`)}`,
  ),
  specimen("password flag", "password", (s) => `mysqld --user=root --password=${s} --port=3306`, "hunter2hunter"),
  specimen("password as the next argument", "password", (s) => `client --password ${s} --verbose`),
  specimen("password in a JSON argument list", "password", (s) => JSON.stringify(["client", "--password", s])),
  specimen("password in a YAML argument list", "password", (s) => `args:\n- --db-password\n- ${s}\nname: db`),
  specimen("password for curl", "password", (s) => `curl -sS -u admin:${s} https://example.com`),
  specimen("password for oc", "password", (s) => `oc login -u kubeadmin -p ${s}`, "AbC1d-EfG2h-IjK3l-MnO4p"),
  specimen("password variable", "password", (s) => `+ export DB_PASSWORD='${s}'`, "correcthorse batterystaple"),
  specimen(
    "password in JSON",
    "password",
    (s) => JSON.stringify({ user: "u", password: s }),
    "tangerine marmalade zeppelin",
  ),
  specimen("password in YAML", "password", (s) => `vsphere:\n  password: ${s}\n  username: admin`, "S3cr3t!pa$$w0rd"),
  specimen("password in a block scalar", "password", (s) => `db:\n  password: |\n    ${s}\n  user: admin`),
  specimen(
    "env entry in YAML",
    "password",
    (s) => `env:\n- name: DB_PASSWORD\n  value: ${s}\n- name: MODE\n  value: fast`,
    "swordfishes",
  ),
  specimen("env entry in JSON", "token", (s) => JSON.stringify([{ name: "API_TOKEN", value: s }])),
  specimen("env entry in indented JSON", "password", (s) => JSON.stringify({ name: "ROOT_PASSWD", value: s }, null, 2)),
  specimen(
    "env entry as Go prints it",
    "password",
    (s) => `Env:[]EnvVar{EnvVar{Name:DB_PASSWORD,Value:${s},ValueFrom:nil,},}`,
  ),
  specimen("token as a URL's user", "token", (s) => `cloning https://${s}@git.example.com/a.git`),
  specimen("token in a header", "token", (s) => `Authorization: token ${s}`),
  specimen("session cookie", "token", (s) => `Set-Cookie: _oauth_proxy=${s}; Path=/`),
  specimen("URL-encoded OpenShift token", "token", (s) => `GET /callback?code=sha256%7E${s}`, opaque("o", 43)),
  specimen("password of a Windows user in a URL", "password", (s) => `via http://CORP\\alice:${s}@proxy:3128`),
  specimen("password in a MySQL address", "password", (s) => `dial app:${s}@tcp(db:3306)/shop`),
  specimen("password in a connection string", "password", (s) => `Server=db;Uid=app;Pwd=${s};`),
  specimen("password for mysql", "password", (s) => `mysql -u root -p${s} shop`),
  specimen("password for sshpass", "password", (s) => `sshpass -p ${s} ssh core@host`),
  specimen("Wi-Fi key", "password", (s) => `psk=${s}`),
  specimen("password of HAProxy's statistics", "password", (s) => `stats auth admin:${s}`),
  specimen("password of an HAProxy user", "password", (s) => `user bob insecure-password ${s}`),
  specimen("password of keepalived", "password", (s) => `authentication {\n  auth_type PASS\n  auth_pass ${s}\n}`),
  specimen("registry credentials", "password", (s) => `podman pull --creds=bob:${s} image`),
  specimen("password in XML", "password", (s) => `<user>bob</user><password>${s}</password>`),
  specimen("password as Python 2 prints it", "password", (s) => `{u'oreg_auth_password': u'${s}'}`),
  specimen("a later cookie", "token", (s) => `Cookie: theme=dark; _ga=GA1.2.3; JSESSIONID=${s}`),
  specimen("Ceph key", CLIENT, (s) => `[client.admin]\n  key = ${s}`, `AQ${opaque("ceph", 36)}==`),
  specimen("key for rbd", CLIENT, (s) => `rbd map --id admin --key=${s} pool/image`),
  specimen("password directive", "password", (s) => `neighbor 10.0.0.1 password ${s}`),
  specimen("password in .netrc", "password", (s) => `machine r.example login a password ${s} account b`),
  specimen("token directive", "token", (s) => `hec_token ${s}`),
  specimen("password of Redis", "password", (s) => `requirepass ${s}`, "foobared"),
  specimen("IPsec key", "password", (s) => `10.0.0.1 10.0.0.2 : PSK "${s}"`),
  specimen("password in an XML attribute", "password", (s) => `<property name="db.password" value="${s}"/>`),
  specimen("password in an XML entry", "password", (s) => `<entry key="password">${s}</entry>`),
  specimen("password in an XML pair", "password", (s) => `<name>fs.password</name><value>${s}</value>`),
  specimen("password in PostgreSQL", "password", (s) => `CREATE USER app WITH PASSWORD '${s}';`, "marzipan"),
  specimen("password in MySQL", "password", (s) => `CREATE USER 'a'@'%' IDENTIFIED BY '${s}';`, "marzipan"),
  specimen("password in an Oracle address", "password", (s) => `jdbc:oracle:thin:scott/${s}@db:1521:orcl`),
  specimen("password in a pgpass entry", "password", (s) => `pgpass: db:5432:app:app:${s}`),
  specimen("Teams webhook", "token", (s) => `https://x.webhook.office.com/webhookb2/a/IncomingWebhook/${s}/b`),
  specimen("activation key", CLIENT, (s) => `subscription-manager register --activationkey=${s}`),
  ...[
    "ipmitool -I lanplus -H 10.0.0.1 -U root -P § power status",
    '["ipmitool","-U","root","-P","§"]',
    "htpasswd -c -B -b users.htpasswd admin §",
    "htpasswd -nbB admin §",
    "ldapsearch -x -D cn=admin -w § -b dc=x",
    "az login --service-principal -u app -p § --tenant t",
    "etcdctl --user root:§ get x",
    "redis-cli -a § ping",
    "helm registry login r.example -u a -p §",
    "govc ls -u admin:§@vcenter.example",
    "keytool -list -storepass §",
    "openssl pkcs12 -export -passout pass:§",
    'echo "core:§" | chpasswd',
  ].map((command) => specimen(command, "password", (s) => command.replace("§", s), "marzipan")),
  specimen("password hash", "password", (s) => `admin:$2y$05$${s}`, opaque("p", 53)),
  ...["PASS", "PWD", "DBPASS", "DB_PW", "PASSWORD_ADMIN", "DB_CREDENTIALS", "CREDENTIALS"].map((name) =>
    specimen(`env entry ${name}`, "password", (s) => `- name: ${name}\n  value: ${s}`),
  ),
  specimen("signing key", CLIENT, (s) => `JWT_SIGNING_KEY=${s}`),
  specimen(
    "base64 cloud-config",
    "password",
    (s) => `userData ${s}`,
    base64(`#cloud-config\npassword: ${opaque("q")}`),
  ),
  specimen("Secret in JSON", "Secret value", (s) =>
    JSON.stringify({ data: { dsn: s }, kind: "Secret", metadata: { name: "db" } }),
  ),
  specimen("audited patch of a Secret", "Secret value", (s) =>
    JSON.stringify({ objectRef: { resource: "secrets" }, requestObject: { stringData: { dsn: s } } }),
  ),
];
