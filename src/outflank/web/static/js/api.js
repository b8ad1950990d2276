// Talking to the server.

const ROOT = new URL("api/v1", document.baseURI).href;
const SUBPROTOCOL = "outflank.v1";
const REFUSED = 4000; // Close codes from here up say that trying again is no use.
const MAX_UPLOAD_MB = 32;

/** The server, as the holder of one token sees it. */
export class Api {
  #token;

  /** @param {string | null} token */
  constructor(token) {
    this.#token = token;
  }

  /**
   * Resolves to the answer's JSON or text, and rejects with a cause that can be shown.
   * @template T
   * @param {string} method
   * @param {string} path
   * @param {Blob | object} [body]
   * @param {AbortSignal} [signal]
   * @returns {Promise<T>}
   */
  async request(method, path, body, signal) {
    const isFile = body instanceof Blob;
    if (isFile && body.size > MAX_UPLOAD_MB * 2 ** 20) {
      throw new Error(`An upload may be at most ${MAX_UPLOAD_MB} MB.`);
    }
    const headers = new Headers(this.#token ? { Authorization: `Bearer ${this.#token}` } : {});
    if (body) headers.set("Content-Type", `application/${isFile ? "octet-stream" : "json"}`);
    const options = { method, headers, signal, body: isFile ? body : JSON.stringify(body) };
    const response = await fetch(ROOT + path, options).catch((error) => {
      throw signal?.aborted ? error : new Error("The server cannot be reached. Is it running?");
    });
    const text = await response.text();
    const isJson = text && response.headers.get("Content-Type")?.includes("json");
    const answer = isJson ? JSON.parse(text) : text;
    if (!response.ok) throw new Error(answer.detail ?? `the server answered ${response.status}`);
    return answer;
  }

  /**
   * Keeps a socket open, through any break, until `signal` or a refusal.
   * @template T
   * @param {string} path
   * @param {AbortSignal} signal
   * @param {{ message(data: T): void, lost(): void, refused(cause: string): void }} on
   */
  follow(path, signal, on) {
    const protocols = this.#token ? [SUBPROTOCOL, this.#token] : [SUBPROTOCOL];
    let failures = 0;
    const connect = () => {
      if (signal.aborted) return;
      const socket = new WebSocket(ROOT.replace(/^http/, "ws") + path, protocols);
      const close = () => {
        // Closing a socket that is still connecting is reported as an error.
        if (socket.readyState === WebSocket.CONNECTING) socket.onopen = close;
        else socket.close();
      };
      signal.addEventListener("abort", close);
      socket.onmessage = (event) => {
        failures = 0;
        if (!signal.aborted) on.message(JSON.parse(event.data));
      };
      socket.onclose = (event) => {
        signal.removeEventListener("abort", close);
        if (signal.aborted) return;
        if (event.code >= REFUSED) return on.refused(event.reason);
        on.lost();
        setTimeout(connect, Math.min(250 * 2 ** failures++, 3000));
      };
    };
    connect();
  }
}
