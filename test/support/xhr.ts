/** Uploads go by XMLHttpRequest. Outside a browser this hands them to `fetch`, so that one script answers every call. */
class OverFetch {
  upload = {};
  status = 0;
  responseText = '';
  onloadend = () => {};
  #stop = new AbortController();
  #to = { method: '', url: '', headers: {} as Record<string, string> };

  open = (method: string, url: URL) => Object.assign(this.#to, { method, url });
  setRequestHeader = (name: string, value: string) => (this.#to.headers[name] = value);
  abort = () => this.#stop.abort();

  async send(body: FormData) {
    const { url, ...init } = this.#to;
    try {
      const reply = await fetch(new Request(url, { ...init, body, signal: this.#stop.signal }));
      [this.responseText, this.status] = [await reply.text(), reply.status];
    } catch {
      // As in a browser, the status stays 0.
    }
    this.onloadend();
  }
}

Object.assign(globalThis, { XMLHttpRequest: OverFetch });
