#include "tests/support/gltf_document.h"

#include "formats/image/image.h"

#include <string.h>

gltf_document document_begin(zoe_arena *arena)
{
    gltf_document document = {{arena}, {arena}, {arena}};
    DOCUMENT_FLOATS(&document, 3, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0);
    return document;
}

void document_add(gltf_document *document, uint32_t width, gltf_component component,
                  const char *more, const void *numbers, size_t bytes)
{
    const char *comma = document->count ? "," : "";
    zoe_buffer_print(&document->views, "%s{'buffer':0,'byteOffset':%zu,'byteLength':%zu}", comma,
                     document->binary.size, bytes);
    zoe_buffer_print(&document->accessors,
                     "%s{%s%s'bufferView':%u,'type':'%s','componentType':%u,'count':%zu}", comma,
                     more, *more ? "," : "", document->count++, zoe_gltf_type(width),
                     (unsigned)component, bytes / width / zoe_gltf_component_bytes(component));
    zoe_buffer_add(&document->binary, numbers, bytes);
    zoe_buffer_align(&document->binary, 4, 0);
}

char *requoted(zoe_arena *arena, const char *text)
{
    char *copy = zoe_arena_text(arena, text);
    for (char *quote = copy; (quote = strchr(quote, '\''));)
        *quote = '"';
    return copy;
}

zoe_bytes document_glb(const gltf_document *document, const char *members)
{
    zoe_arena *arena = document->binary.arena;
    zoe_buffer json = {arena}, glb = {arena};
    zoe_buffer_print(&json,
                     "{%s,'asset':{'version':'2.0'},'buffers':[{'byteLength':%zu}],"
                     "'bufferViews':[%s],'accessors':[%s]}",
                     members, document->binary.size, (const char *)document->views.data,
                     (const char *)document->accessors.data);
    zoe_buffer_align(&json, 4, ' ');
    zoe_buffer_add(&glb, "glTF\2\0\0\0", 8);
    zoe_buffer_u32(&glb, (uint32_t)(28 + json.size + document->binary.size));
    zoe_buffer_u32(&glb, (uint32_t)json.size);
    zoe_buffer_print(&glb, "JSON%s", requoted(arena, (const char *)json.data));
    zoe_buffer_u32(&glb, (uint32_t)document->binary.size);
    zoe_buffer_add(&glb, "BIN", 4);
    zoe_buffer_add(&glb, document->binary.data, document->binary.size);
    return zoe_buffer_bytes(&glb);
}

zoe_bytes document_of_everything(zoe_arena *arena)
{
    zoe_buffer png = {arena};
    zoe_error error = {0};
    zoe_png_encode(&(zoe_image){2, 1, (zoe_color[]){ZOE_RGB(255, 0, 0), 0}}, &png, &error);
    gltf_document all = document_begin(arena);
    DOCUMENT_ADD(&all, 1, GLTF_UNSIGNED_BYTE, "", uint8_t, 0, 1, 3, 2);
    DOCUMENT_ADD(&all, 4, GLTF_UNSIGNED_BYTE, "'normalized':true", uint8_t, 255, 0, 0, 0, 55, 200,
                 0, 0, 0, 255, 0, 0, 9, 9, 0, 0);
    DOCUMENT_ADD(&all, 4, GLTF_UNSIGNED_BYTE, "", uint8_t, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 1,
                 0, 0);
    DOCUMENT_ADD(&all, 2, GLTF_SHORT, "", int16_t, 0, 0, 1, 0, 0, -1, 1, 1);
    DOCUMENT_ADD(&all, 3, GLTF_FLOAT,
                 "'sparse':{'count':2,'indices':{'bufferView':1,'componentType':5121},"
                 "'values':{'bufferView':0}}",
                 float, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1);
    DOCUMENT_FLOATS(&all, 1, 0.25f, 1);
    DOCUMENT_FLOATS(&all, 4, 0, 0, 0, 1, 0, 0.6f, 0, 0.8f);
    DOCUMENT_FLOATS(&all, 1, 0, 0, 0, 1, 2, 0, 1, 0, 1, 0, 0, 0);
    DOCUMENT_FLOATS(&all, 16, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0,
                    0, 0, 0, 1, 0, 0, -1, 0, 1);
    document_add(&all, 1, GLTF_UNSIGNED_BYTE, "", png.data, png.size);
    return document_glb(
        &all,
        "'extensionsRequired':['KHR_texture_transform'],'scene':0,'scenes':[{'nodes':[0,1,3]}],"
        "'nodes':[{'mesh':0,'skin':0},{'name':'hip','children':[2]},"
        "{'name':'knee','children':[4,5],'translation':[0,1,0],'rotation':[0,0,0,1],'scale':[1,1,1]"
        "},"
        "{'mesh':0,'weights':[0,1],'matrix':[-1,0,0,0,0,1,0,0,0,0,1,0,-1,0,0,1]},"
        "{'name':'tag_torso'},{'name':'tag_head'}],"
        "'skins':[{'joints':[1,2],'inverseBindMatrices':9}],"
        "'meshes':[{'name':'leg','weights':[0.5,0],'extras':{'targetNames':['fat','tall']},"
        "'primitives':[{'mode':6,'indices':1,'material':0,'attributes':{'POSITION':0,'NORMAL':5,"
        "'TEXCOORD_0':4,'COLOR_0':2,'JOINTS_0':3,'WEIGHTS_0':2},"
        "'targets':[{'POSITION':5,'NORMAL':0},{'POSITION':0}]},"
        "{'mode':5,'attributes':{'POSITION':0},'targets':[{'POSITION':0},{}]}]}],"
        "'materials':[{'alphaMode':'MASK','alphaCutoff':0.2,'doubleSided':true,"
        "'extensions':{'KHR_materials_unlit':{}},'pbrMetallicRoughness':{"
        "'baseColorFactor':[1,0.5,1,1],'baseColorTexture':{'index':0,'extensions':{"
        "'KHR_texture_transform':{'offset':[0,1],'rotation':1,'scale':[2,2]}}}}}],"
        "'textures':[{'source':0,'sampler':0}],'samplers':[{'wrapS':33648,'magFilter':9728}],"
        "'images':[{'bufferView':10}],"
        "'animations':[{'name':'kick','samplers':[{'input':6,'output':7},"
        "{'input':6,'output':8,'interpolation':'CUBICSPLINE'}],"
        "'channels':[{'sampler':0,'target':{'node':2,'path':'rotation'}},"
        "{'sampler':1,'target':{'node':0,'path':'weights'}}]}]");
}
