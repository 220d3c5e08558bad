// Just enough of the DevTools protocol, over a pipe, to drive one tab; and a server for a folder.
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {readFileSync, readdirSync} from 'node:fs';
import {createServer} from 'node:http';
import {extname, join} from 'node:path';

const TYPES = {'.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript', '.wasm': 'application/wasm'};

// `site.isDown` may be set to a test of a file name, for which the connection is then dropped.
export async function serve(folder) {
  const site = {requests: [], isDown: () => false};
  const server = createServer((request, response) => {
    const name = new URL(request.url, 'http://localhost').pathname.slice(1) || 'index.html';
    site.requests.push(name);
    if (site.isDown(name)) return request.socket.destroy();
    if (!readdirSync(folder, {recursive: true}).includes(name)) return response.writeHead(404).end();
    response.writeHead(200, {'Content-Type': TYPES[extname(name)]});
    response.end(readFileSync(join(folder, name)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  server.unref();
  return Object.assign(site, {url: `http://127.0.0.1:${server.address().port}/`});
}

// `hear` is given each event's method and parameters.
export async function openTab(program, profile, hear) {
  const flags = ['--headless', '--disable-gpu', '--disable-quic', '--no-first-run',
                 '--disable-background-networking', '--disable-component-update', '--disable-sync',
                 '--remote-debugging-pipe', `--user-data-dir=${profile}`];
  if (process.getuid?.() === 0) flags.push('--no-sandbox'); // or it will not start
  const browser = spawn(program, flags, {stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe']});
  const ended = once(browser, 'close');
  const waiting = new Map();
  let lastId = 0, unread = '', sessionId;

  browser.stdio[3].on('error', () => {}); // `ended` reports it
  browser.stdio[4].setEncoding('utf8').on('data', text => {
    const messages = (unread + text).split('\0');
    unread = messages.pop();
    for (const message of messages.map(json => JSON.parse(json))) {
      if (message.id) waiting.get(message.id)(message);
      else hear(message.method, message.params);
    }
  });

  async function send(method, params = {}) {
    const id = ++lastId;
    browser.stdio[3].write(JSON.stringify({id, method, params, sessionId}) + '\0');
    const reply = await Promise.race([new Promise(resolve => waiting.set(id, resolve)),
                                      ended.then(() => ({error: {message: 'the browser ended'}}))]);
    if (reply.error) throw new Error(`${method}: ${reply.error.message}`);
    return reply.result;
  }

  // Runs a function in the page, and gives its result.
  async function run(code, ...values) {
    const {result, exceptionDetails} = await send('Runtime.evaluate', {
      expression: `(${code})(...${JSON.stringify(values)})`, awaitPromise: true, returnByValue: true,
    });
    if (exceptionDetails) throw new Error(exceptionDetails.exception.description);
    return result.value;
  }

  const {targetId} = await send('Target.createTarget', {url: 'about:blank'});
  ({sessionId} = await send('Target.attachToTarget', {targetId, flatten: true}));
  // Asked, it also ends its helpers; killed, it would leave them writing to the profile.
  async function close() {
    sessionId = undefined;
    const timer = setTimeout(() => browser.kill('SIGKILL'), 10000);
    await Promise.allSettled([send('Browser.close'), ended]);
    clearTimeout(timer);
  }
  return {send, run, close};
}
