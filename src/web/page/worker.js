// The main thread's handle on a worker. It makes one call at a time, in order.

export class Cancelled extends Error {}

export class WorkerHandle {
  #script;
  #worker = null;
  #last = Promise.resolve();
  #reject = null;
  #generation = 0;

  constructor(script) {
    this.#script = script;
  }

  call(method, request, onProgress) {
    const generation = this.#generation;
    const send = () => new Promise((resolve, reject) => {
      if (generation !== this.#generation) return reject(new Cancelled());
      this.#reject = reject;
      this.#worker ??= new Worker(this.#script, {type: 'module'});
      this.#worker.onerror = event => {
        event.preventDefault();
        this.stop(new Error(event.message || `${this.#script} could not be downloaded. Check the connection.`));
      };
      this.#worker.onmessage = ({data}) => {
        if (data.progress) onProgress?.(...data.progress);
        else if (data.crashed) this.stop(new Error(`The work stopped, perhaps for lack of memory (${data.failure}).`));
        else if (data.failure) reject(new Error(data.failure));
        else resolve(data.result);
      };
      this.#worker.postMessage({method, request});
    });
    return this.#last = this.#last.then(send, send);
  }

  // Ending the worker is the only way to interrupt WebAssembly. The next call starts a new one.
  stop(reason = new Cancelled()) {
    this.#worker?.terminate();
    this.#worker = null;
    this.#generation++;
    this.#reject?.(reason);
  }
}
