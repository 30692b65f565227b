// Errors between a program and its peer, as Go, the C library, Java, Python, Node.js and common clients word them.
import { type ErrorClass, given, peer } from "./error-class";

export const CONNECTION_ERRORS: readonly ErrorClass[] = [
  {
    id: "proxy",
    patterns: [
      /proxyconnect tcp|Proxy Authentication Required|Tunnel (?:or SSL Forbidden|connection failed)|CONNECT tunnel failed|from proxy after CONNECT|ProxyError|URLBlocked/i,
      // Go reports a proxy's refusal of CONNECT by its bare status text.
      /(?:Get|Post|Head|Put) "?https:\/\/[^\s"]{1,400}"?: (?:Forbidden|Service Unavailable|Bad Gateway)(?:$|["\s,;)])/,
    ],
    says: (fields) => `the proxy does not let its call to ${peer(fields)} through`,
    advice:
      "If the address is inside the cluster or the site, add it to noProxy. If not, check the proxy's address and credentials, and that it allows this host.",
    nature: "lasting",
  },
  {
    id: "not-yet-valid",
    patterns: [
      /not yet valid: current time (?<now>\S{20,25}) is before (?<limit>[\dTZ:+-]{20,25})/,
      /certificate is not yet valid/,
    ],
    says: (fields) => `its clock is behind, so the certificate of ${peer(fields)} is not yet valid`,
    advice: "Set the clocks of both machines right, the hardware clock too, and give them a time server.",
    nature: "answer",
  },
  {
    id: "expired",
    patterns: [
      /certificate has expired(?:.{0,80} is after (?<limit>[\dTZ:+-]{20,25}))?|CertificateExpiredException|CERT_HAS_EXPIRED|tls: expired certificate/,
    ],
    says: (fields) =>
      `the certificate${given(fields.host, () => ` of ${peer(fields)}`)} ${fields.limit ? `expired at ${fields.limit}` : "has expired"}`,
    advice: "Renew the certificate, and check the clocks at both ends.",
    nature: "answer",
  },
  {
    id: "wrong-certificate",
    patterns: [
      /certificate is valid for (?<names>.{1,600}?), not (?<wanted>[\w.:-]{1,253})/,
      /certificate is not valid for any names|doesn't contain any IP SANs|relies on legacy Common Name|Hostname mismatch|ERR_TLS_CERT_ALTNAME_INVALID|No subject alternative (?:DNS )?names?/,
    ],
    says: (fields) =>
      `${fields.wanted ?? peer(fields)} is answered with a certificate ${fields.names ? `for ${fields.names.split(", ").slice(0, 3).join(", ")}` : "that does not carry its name"}`,
    advice:
      "If that is another server's certificate, correct the DNS record or the load balancer's backend. If not, issue the certificate again with this name among its alternative names.",
    nature: "answer",
  },
  {
    id: "untrusted",
    patterns: [
      /certificate signed by unknown authority|CERTIFICATE_VERIFY_FAILED|PKIX path building failed|unable to (?:get local issuer|verify the first) certificate|self[- ]signed certificate(?: in certificate chain|$)|certificate verify failed|tls: (?:bad|unknown) certificate/i,
    ],
    says: (fields) =>
      `the certificate${given(fields.host, () => ` of ${peer(fields)}`)} is not signed by a trusted authority`,
    advice:
      "Add the issuing CA, with any intermediates, to the trust bundle that this client uses, or have the server send its whole chain.",
    nature: "answer",
  },
  {
    id: "wrong-protocol",
    patterns: [
      /server gave HTTP response to HTTPS client|first record does not look like a TLS handshake|wrong version number|malformed HTTP (?:response|status code|version)|HTTP request to an HTTPS server|plain HTTP request was sent to HTTPS/i,
    ],
    says: (fields) => `${peer(fields)} speaks another protocol than the one in which it is addressed`,
    advice: "Make the scheme and port match what the server speaks: HTTP, HTTPS or gRPC.",
    nature: "answer",
  },
  {
    id: "no-name-server",
    patterns: [/lookup \S{1,253} on (?:\[::1\]|127\.0\.0\.1):53: .{0,120}connection refused/],
    says: ({ host }) => `the host has no name server, so ${host} does not resolve`,
    advice: "Give the host a name server, by DHCP or in its static network settings.",
    nature: "answer",
  },
  {
    id: "name-server-silent",
    patterns: [
      /lookup \S{1,253}(?: on \S{1,80})?: (?:(?:read|dial|write) (?:udp|tcp)|i\/o timeout|server misbehaving|no answer from DNS)/,
      /Temporary failure in name resolution|EAI_AGAIN|no servers could be reached/i,
    ],
    says: ({ host }) => `the name server does not answer, so ${host ?? "a name that it needs"} does not resolve`,
    advice: "Check that the name server in the message runs, is reachable from there, and can answer for this name.",
    nature: "passing",
    blames: "path",
  },
  {
    id: "unknown-name",
    patterns: [
      /no such host|ENOTFOUND|UnknownHostException|NXDOMAIN|(?:could ?not|cannot|can't|unable to|failed to) resolve (?:host|address|')|bad address '|host not found|Name or service not known|Name does not resolve|No address associated with hostname|could not translate host name|Unknown (?:MySQL )?server host|DNS resolution failed/i,
    ],
    says: ({ host }) => `${host ? `the name ${host}` : "a name that it needs"} does not resolve`,
    advice: "Correct the name, or add its record to the DNS server that this client asks.",
    nature: "lasting",
    blames: "path",
  },
  {
    id: "too-many-connections",
    patterns: [
      /too many (?:connections|clients)|remaining connection slots are reserved|max number of clients reached|max_user_connections/i,
    ],
    says: (fields) => `${peer(fields, "the server")} has too many connections`,
    advice: "Find the clients that hold the connections, then shrink their pools or raise the server's limit.",
    nature: "lasting",
    blames: "peer",
  },
  {
    id: "rate-limited",
    patterns: [
      /toomanyrequests|too many requests to registry|429 Too Many Requests|RequestLimitExceeded|rate limit exceeded|Throttling: Rate exceeded/i,
    ],
    says: (fields) => `${peer(fields, "the server")} limits the rate of its requests`,
    advice: "Sign in with an account that has a higher limit, or use a mirror or cache.",
    nature: "lasting",
  },
  {
    id: "no-such-image",
    patterns: [
      /manifest unknown|name unknown|(?:failed to resolve (?:reference|image)|reading manifest).{1,700}: not found|Tag \S{1,128} was deleted or has expired|manifest for \S{1,400} not found/,
    ],
    says: ({ host, mirror }) =>
      `the ${mirror ? "mirror" : "registry"}${given(host, (it) => ` ${it}`)} does not have the image`,
    advice: "Correct the image's name and tag. With a mirror, mirror this image too.",
    nature: "answer",
  },
  {
    id: "pull-denied",
    patterns: [
      /unauthorized: |pull access denied|requested access to the resource is denied|unable to retrieve auth token|failed to authorize|no basic auth credentials|(?:pull|image|manifest|registry).{1,900}(?:authentication required|401 Unauthorized|403 Forbidden|denied: )/,
    ],
    says: ({ host }) => `the registry${given(host, (it) => ` ${it}`)} refuses the pull secret, or got no credentials`,
    advice:
      "Check that the image's name is right, and that the pull secret exists, is referred to, and holds valid credentials for this registry.",
    nature: "answer",
  },
  {
    id: "cloud-quota",
    patterns: [
      /[A-Za-z]LimitExceeded|Quota ?Exceeded|Exceeded quota of|TooMany(?:LoadBalancers|Buckets|TargetGroups)|QUOTA_EXCEEDED|MissingQuota|current vCPU limit|quota '?\w{1,60}'? exceeded|exceeding approved .{1,80} quota|Insufficient(?:Instance|Host)?Capacity|RESOURCE_POOL_EXHAUSTED|SkuNotAvailable|ZonalAllocationFailed/i,
    ],
    says: () => "the cloud account is at a quota or capacity limit",
    advice: "Ask the provider for a higher quota, free what is unused, or choose another instance type or zone.",
    nature: "answer",
  },
  {
    id: "cloud-permission",
    patterns: [
      /UnauthorizedOperation|AccessDenied|AuthorizationFailed|is not authorized to perform|does not have (?:authorization|permission) to|Required '[\w.]{1,100}' permission|Permission to perform this operation was denied|credentials insufficient|not have sufficient permissions/,
    ],
    says: () => "the cloud credentials lack a permission",
    advice:
      "Grant the permission that the message names to the account, and check for a policy above it that denies it.",
    nature: "answer",
  },
  {
    id: "cloud-missing",
    patterns: [
      /\b(?:NoSuch(?:Bucket|HostedZone|Entity)|Invalid\w{1,40}\.NotFound|Resource(?:Group)?NotFound)\b|The resource '[^']{1,300}' was not found/,
    ],
    says: () => "the cloud account lacks something that it is set to use",
    advice: "Correct the name or id in the message, or create it again. Check the account and the region too.",
    nature: "lasting",
  },
  {
    id: "credentials-expired",
    patterns: [/ExpiredToken|(?:secret keys?|token|password|credentials?)\b.{0,80}\b(?:is|are|has|have) expired/i],
    says: () => "its credentials have expired",
    advice: "Issue new credentials, and put them where it reads them.",
    nature: "answer",
  },
  {
    id: "credentials",
    patterns: [
      /Access denied for user '(?<user>[^']{1,80})'|password authentication failed for user "(?<login>[^"]{1,80})"/,
      /WRONGPASS|NOAUTH|invalid (?:username|password|credentials|api key|token|client secret)|incorrect user ?name or password|authentication failed|ACCESS_REFUSED|login failed|bad credentials|Invalid(?:ClientTokenId|AccessKeyId|IdentityToken)|AuthFailure|SignatureDoesNotMatch|invalid_(?:client|grant)|AADSTS\d|credentials .{0,80}(?:are|is) (?:not valid|invalid)|NoCredentialProviders|\b401:? \(?Unauthorized|HTTP (?:Error )?401\b/i,
    ],
    says: (fields) =>
      `${peer(fields, "the server")} refuses its credentials${given(fields.user ?? fields.login, (it) => ` (user ${it})`)}`,
    advice:
      "Make the credentials that it is given match those that the server knows, then restart it so that it reads them.",
    nature: "answer",
  },
  {
    id: "refused",
    patterns: [/connection refused|ECONNREFUSED|actively refused|was refused|ConnectionRefused/i],
    says: (fields) => `${peer(fields)} refuses connections`,
    advice: "Check that a server runs at that address and port, and that the address is the right one.",
    nature: "passing",
    blames: "path",
  },
  {
    id: "no-route",
    patterns: [/no route to host|(?:network|host) is unreachable|E(?:HOST|NET)UNREACH|NoRouteToHost/i],
    says: (fields) => `there is no network route to ${peer(fields)}`,
    advice: "Check that the host is up, and the routes and firewalls on the way to it.",
    nature: "passing",
    blames: "path",
  },
  {
    id: "timed-out",
    patterns: [
      /i\/o timeout|(?:connection|connect|operation|upstream|request|read) time(?:d out|-?out\b(?! (?:to|of|is|set)\b|\s?[=:] ?\d))|ETIMEDOUT|ConnectTimeout|SocketTimeout|TimeoutError|Client\.Timeout exceeded|TLS handshake timeout|timed out (?:waiting for|connecting to) \S{1,253}:\d|request canceled while waiting for connection/i,
    ],
    says: (fields) => `${peer(fields)} cannot be reached in time`,
    advice:
      "Check that the host is up, and that no firewall, security group or missing proxy setting lies on the way to that port.",
    nature: "passing",
    blames: "path",
  },
  {
    id: "bad-answer",
    patterns: [
      /\b50[234]:? \(?(?:Bad Gateway|Service (?:Temporarily )?Unavailable|Gateway Time-?out)|(?:status(?: ?code)?|HTTP(?: Error)?|returned|answered|got)[:= ]{1,3}50[0234]\b|code = Unavailable/i,
    ],
    says: (fields) => `${peer(fields)} answers with an error`,
    advice: "Read that server's own log for the same time.",
    nature: "passing",
    blames: "peer",
  },
  {
    id: "no-connection",
    patterns: [
      /connection reset|ECONNRESET|Connect(?:ion)?(?:Error|Exception)\b|closed the connection|Communications link failure|(?:failed|unable|not possible) ?to ?connect|(?:could not|couldn't|cannot|can't) (?:connect|reach)|connection (?:to \S{1,253} )?(?:failed|lost|closed)|https?:\/\/[^\s"]{1,400}"?: EOF|waiting for [\w.-]{1,253}:\d{2,5}\b/i,
    ],
    says: (fields) => `it gets no working connection to ${peer(fields)}`,
    advice: "Check that the server runs, and any load balancer in front of it.",
    nature: "passing",
    blames: "path",
  },
];
