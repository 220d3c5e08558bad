// Splits a GLB into files like Mixamo's: a body with no clips, and a file for each clip that has no
// mesh, a namespace on its joints, centimetres for its unit, and the clip name "mixamo.com".
import {readFileSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';

function readGlb(path) {
  const bytes = readFileSync(path), length = bytes.readUInt32LE(12);
  return [JSON.parse(bytes.subarray(20, 20 + length)), Buffer.from(bytes.subarray(28 + length))];
}

function writeGlb(path, json, binary) {
  const text = JSON.stringify(json), padded = Buffer.from(text.padEnd(Math.ceil(text.length / 4) * 4));
  const words = (...numbers) => Buffer.from(new Uint32Array(numbers).buffer);
  writeFileSync(path, Buffer.concat([
    Buffer.from('glTF'), words(2, 28 + padded.length + binary.length, padded.length),
    Buffer.from('JSON'), padded, words(binary.length), Buffer.from('BIN\0'), binary]));
}

function floatsOf(json, binary, index) {
  const {bufferView, byteOffset = 0, count, type} = json.accessors[index];
  const start = binary.byteOffset + (json.bufferViews[bufferView].byteOffset ?? 0) + byteOffset;
  return new Float32Array(binary.buffer, start, count * (type === 'VEC3' ? 3 : 1));
}

// `speeds` has each clip's name, and how fast it should travel in metres a second.
export function splitLikeMixamo(path, folder, speeds) {
  const [body, bodyBinary] = readGlb(path);
  writeGlb(join(folder, 'body.glb'), {...body, animations: undefined}, bodyBinary);
  for (const [name, speed] of Object.entries(speeds)) {
    const [json, binary] = readGlb(path);
    const clip = json.animations.find(animation => animation.name === name);
    clip.name = 'mixamo.com';
    clip.channels = clip.channels.filter(channel => channel.target.path !== 'weights');
    for (const {target, sampler} of clip.channels.filter(c => c.target.path === 'translation')) {
      const times = floatsOf(json, binary, clip.samplers[sampler].input);
      const values = floatsOf(json, binary, clip.samplers[sampler].output);
      if (json.nodes[target.node].name === 'hips')
        times.forEach((time, key) => values[3 * key + 2] += speed * time);
      values.forEach((value, i) => values[i] = 100 * value);
    }
    const nodes = json.nodes.map(node => ({
      ...node, name: `mixamorig:${node.name}`, translation: node.translation?.map(x => 100 * x),
      mesh: undefined, skin: undefined, weights: undefined}));
    writeGlb(join(folder, `${name}.glb`),
             {...json, nodes, animations: [clip], meshes: undefined, skins: undefined}, binary);
  }
}
