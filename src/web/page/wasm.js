// What both workers need: loading a module, passing data to it, and the mesh simplifier.
import {MeshoptSimplifier} from './vendor/meshoptimizer.js';

export async function compile(name) {
  let code;
  try {
    const response = await fetch(name);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    code = await response.arrayBuffer();
  } catch (error) {
    throw new Error(`${name} could not be downloaded (${error.message}). Check the connection.`);
  }
  try {
    await MeshoptSimplifier.ready;
    return await WebAssembly.compile(code);
  } catch (error) {
    throw new Error(`This browser cannot run ${name}. It needs WebAssembly with SIMD. (${error.message})`);
  }
}

// Views of memory become empty when it grows, so none is kept.
export class Memory {
  exports = null;

  view(Type, address, count) {
    return new Type(this.exports.memory.buffer, address >>> 0, count);
  }

  textAt(address) {
    const bytes = this.view(Uint8Array, address);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  // Returns the address of a copy of some bytes or of a string, which the caller must free.
  copy(data) {
    const bytes = typeof data === 'string' ? new TextEncoder().encode(data + '\0') : data;
    const address = this.exports.malloc(bytes.length + 1);
    if (!address) throw new Error('out of memory');
    this.view(Uint8Array, address).set(bytes);
    return address;
  }

  // Calls an export. Strings and bytes are passed as copies.
  call(name, ...values) {
    const isData = value => typeof value === 'string' || value instanceof Uint8Array;
    const passed = values.map(value => isData(value) ? this.copy(value) : value);
    const result = this.exports[name](...passed);
    values.forEach((value, i) => isData(value) && this.exports.free(passed[i]));
    return result;
  }
}

// For src/web/ports/meshoptimizer.c.
export function simplifierImports(memory) {
  const positionsAt = (address, count, stride) => memory.view(Float32Array, address, count * stride / 4);
  return {
    simplify_mesh(kept, indices, indexCount, positions, vertexCount, stride, wanted, mostError, options, error) {
      const [result, resultError] = MeshoptSimplifier.simplify(
          memory.view(Uint32Array, indices, indexCount), positionsAt(positions, vertexCount, stride),
          stride / 4, Math.min(wanted, indexCount), mostError, options & 1 ? ['LockBorder'] : []);
      memory.view(Uint32Array, kept).set(result);
      if (error) memory.view(Float32Array, error)[0] = resultError;
      return result.length;
    },
    measure_mesh: (positions, count, stride) =>
      MeshoptSimplifier.getScale(positionsAt(positions, count, stride), stride / 4),
  };
}

// Answers each message from worker.js with the result of the method that it names.
export function serve(methods) {
  onmessage = async ({data: {method, request}}) => {
    try {
      const result = await methods[method](request);
      postMessage({result}, result?.transfer ?? []);
    } catch (error) {
      postMessage({failure: error.message ?? String(error), crashed: error instanceof WebAssembly.RuntimeError});
    }
  };
}
