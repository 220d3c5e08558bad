// The encoders and decoders that tool.wasm imports. See src/web/ports.
import {MeshoptDecoder} from './vendor/meshopt-decoder.js';
import {GifWriter} from './vendor/omggif.js';

const [FALSE, TRUE, NULL, NUMBER, STRING, ARRAY, OBJECT] = [1, 2, 4, 8, 16, 32, 64]; // as in cJSON.h

// JavaScript sorts keys that look like numbers. A prefix on every key keeps the order of the file.
const prefixKeys = text =>
  text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"(\s*:)?/g, (string, colon) => colon ? `"$${string.slice(1)}` : string);

function typeOf(value) {
  if (value === null) return NULL;
  if (Array.isArray(value)) return ARRAY;
  return {boolean: value ? TRUE : FALSE, number: NUMBER, string: STRING, object: OBJECT}[typeof value];
}

export async function codecImports(memory) {
  await MeshoptDecoder.ready;

  function build(parent, key, value) {
    const type = typeOf(value);
    const item = memory.exports.json_item(parent, key === null ? 0 : memory.copy(key), type,
                                          type === NUMBER ? value : 0, type === STRING ? memory.copy(value) : 0);
    if (!item) throw new Error('out of memory');
    if (type === ARRAY) for (const inner of value) build(item, null, inner);
    if (type === OBJECT) for (const [name, inner] of Object.entries(value)) build(item, name.slice(1), inner);
    return item;
  }

  function parse_json(address, size, read) {
    const bytes = memory.view(Uint8Array, address, size);
    // Some writers pad the JSON of a GLB with zeros.
    const text = new TextDecoder().decode(bytes.subarray(0, bytes.findLastIndex(byte => byte > 32) + 1));
    try {
      JSON.parse(text);
    } catch (error) {
      const valid = text.slice(0, Number(error.message.match(/position (\d+)/)?.[1] ?? text.length));
      memory.view(Uint32Array, read)[0] = Math.min(new TextEncoder().encode(valid).length, size);
      return 0;
    }
    memory.view(Uint32Array, read)[0] = size;
    return build(0, null, JSON.parse(prefixKeys(text)));
  }

  function paletteAt(address) {
    const bytes = memory.view(Uint8Array, address);
    return Array.from({length: 256}, (_, i) => bytes[3 * i] << 16 | bytes[3 * i + 1] << 8 | bytes[3 * i + 2]);
  }

  function encode_gif_frame(frame, address, capacity) {
    const [screenWidth, screenHeight, left, top, width, height, delay, disposal, transparent, isFirst,
           globalColors, ownColors, pixels] = memory.view(Int32Array, frame, 13);
    const out = memory.view(Uint8Array, address, capacity);
    const writer = new GifWriter(out, screenWidth, screenHeight, {palette: paletteAt(globalColors), loop: 0});
    const start = isFirst ? 0 : writer.getOutputBufferPosition();
    const end = writer.addFrame(left, top, width, height, memory.view(Uint8Array, pixels, width * height),
                                {delay, disposal, transparent, palette: ownColors ? paletteAt(ownColors) : null});
    out.copyWithin(0, start, end);
    return end - start;
  }

  function decode_mesh_buffer(out, count, stride, bytes, size, mode, filter) {
    try {
      MeshoptDecoder.decodeGltfBuffer(
          memory.view(Uint8Array, out, count * stride), count, stride, memory.view(Uint8Array, bytes, size),
          ['ATTRIBUTES', 'TRIANGLES', 'INDICES'][mode], ['NONE', 'OCTAHEDRAL', 'QUATERNION', 'EXPONENTIAL'][filter]);
      return 0;
    } catch {
      return -1;
    }
  }

  return {parse_json, encode_gif_frame, decode_mesh_buffer};
}
