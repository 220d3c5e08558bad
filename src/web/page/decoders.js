// WebP and Draco for tool.wasm. Both need a step that the browser does asynchronously, and C cannot
// wait. So an import that is not ready throws NotReady, and the job is run again when it is.

export class NotReady {
  constructor(promise) {
    this.promise = promise;
  }
}

async function decodeImage(bytes) {
  const bitmap = await createImageBitmap(new Blob([bytes]), {premultiplyAlpha: 'none', colorSpaceConversion: 'none'});
  const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
  context.drawImage(bitmap, 0, 0);
  return context.getImageData(0, 0, bitmap.width, bitmap.height);
}

// `images` keeps the decoded images from one attempt at a job to the next.
export function webpImports(memory, images) {
  function imageAt(address, size) {
    const bytes = memory.view(Uint8Array, address, size);
    const known = images.find(other => other.bytes.length === size && other.bytes.every((byte, i) => byte === bytes[i]));
    if (known) return known.image;
    const copy = bytes.slice();
    throw new NotReady(decodeImage(copy).catch(() => null).then(image => images.push({bytes: copy, image})));
  }
  return {
    WebPGetInfo(address, size, width, height) {
      const image = imageAt(address, size);
      if (!image) return 0;
      memory.view(Int32Array, width)[0] = image.width;
      memory.view(Int32Array, height)[0] = image.height;
      return 1;
    },
    WebPDecodeRGBAInto(address, size, texels, capacity) {
      memory.view(Uint8Array, texels, capacity).set(imageAt(address, size).data);
      return texels;
    },
  };
}

let draco;

async function loadDraco() {
  const [{default: create}, code] = await Promise.all([import('./vendor/draco.js'), fetch('vendor/draco.wasm')]);
  draco = await create({wasmBinary: await code.arrayBuffer()});
}

export function dracoImports(memory) {
  let decoder, mesh;

  // Lets Draco fill an array in its own memory, and returns a copy of it, or null.
  function fetchArray(Type, count, fill) {
    const address = draco._malloc(4 * count);
    const values = fill(4 * count, address) ? new Type(draco.HEAPU8.buffer, address, count).slice() : null;
    draco._free(address);
    return values;
  }

  function draco_destroy() {
    draco.destroy(mesh);
    draco.destroy(decoder);
  }

  function draco_decode(address, size, vertexCount, triangleCount) {
    if (!draco) throw new NotReady(loadDraco());
    [decoder, mesh] = [new draco.Decoder(), new draco.Mesh()];
    if (!decoder.DecodeArrayToMesh(memory.view(Int8Array, address, size), size, mesh).ok()) {
      draco_destroy();
      return false;
    }
    memory.view(Uint32Array, vertexCount)[0] = mesh.num_points();
    memory.view(Uint32Array, triangleCount)[0] = mesh.num_faces();
    return true;
  }

  function draco_indices(indices) {
    memory.view(Uint32Array, indices).set(fetchArray(
        Uint32Array, 3 * mesh.num_faces(), (size, address) => decoder.GetTrianglesUInt32Array(mesh, size, address)));
  }

  function draco_attribute(id, width, normalized, out) {
    const attribute = decoder.GetAttributeByUniqueId(mesh, id);
    if (!draco.getPointer(attribute) || attribute.num_components() !== width) return false;
    const values = fetchArray(Float32Array, width * mesh.num_points(), (size, address) =>
      decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, draco.DT_FLOAT32, size, address));
    // The glTF accessor decides whether integers are normalised, whatever the Draco data says.
    const most = {[draco.DT_INT8]: 127, [draco.DT_UINT8]: 255, [draco.DT_INT16]: 32767, [draco.DT_UINT16]: 65535};
    const divisor = (most[attribute.data_type()] ?? 1) ** (Number(normalized) - Number(attribute.normalized()));
    if (values) memory.view(Float32Array, out).set(values.map(value => value / divisor));
    return values !== null;
  }

  return {draco_decode, draco_destroy, draco_indices, draco_attribute};
}
