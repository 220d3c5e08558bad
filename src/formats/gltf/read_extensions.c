/* Which extensions a file may require. We accept those that we implement, and those that only
 * describe lighting, physics or metadata. A texture in a format that we cannot decode gets the same
 * warning as any other unusable texture. */
#include "formats/gltf/reader.h"

#include "formats/gltf/gltf.h"

#include <stdlib.h>
#include <string.h>

/* A name that ends in an underscore stands for every name that starts with it. */
static const char *const accepted[] = {
    "EXT_mesh_gpu_instancing",
    "KHR_animation_pointer",
    "KHR_mesh_quantization",
    "KHR_node_visibility",
    "KHR_materials_",
    "EXT_materials_",
    "ADOBE_materials_",
    "KHR_texture_",
    "EXT_texture_",
    "MSFT_texture_dds",
    "MSFT_packing_",
    "MSFT_lod",
    "KHR_lights_",
    "EXT_lights_",
    "KHR_xmp",
    "KHR_xmp_json_ld",
    "KHR_audio",
    "KHR_audio_emitter",
    "KHR_physics_",
    "KHR_implicit_shapes",
    "KHR_node_hoverability",
    "KHR_node_selectability",
    "EXT_mesh_manifold",
    "EXT_mesh_features",
    "EXT_instance_features",
    "EXT_structural_metadata",
    "OMI_",
    "VRM",
    "VRMC_",
};

const cJSON *zoe_gltf_extension(const cJSON *object, const char *name)
{
    return zoe_json_get(zoe_json_get(object, "extensions"), name);
}

static bool is_accepted(const char *name)
{
    if (strcmp(name, "EXT_meshopt_compression") == 0 ||
        strcmp(name, "KHR_meshopt_compression") == 0)
        return zoe_gltf_reads_meshopt();
    if (strcmp(name, "KHR_draco_mesh_compression") == 0)
        return zoe_gltf_reads_draco();
    for (size_t i = 0; i < ZOE_COUNT(accepted); i++) {
        const size_t length = strlen(accepted[i]);
        if (strncmp(name, accepted[i], length + (accepted[i][length - 1] != '_')) == 0)
            return true;
    }
    return false;
}

static bool fail_extension(const char *name, zoe_error *error)
{
    const char *package = strstr(name, "_meshopt_") ? "libmeshoptimizer-dev"
                          : strstr(name, "_draco_") ? "libdraco-dev"
                                                    : NULL;
    if (package)
        return zoe_fail(error, ZOE_UNSUPPORTED,
                        "needs the extension %.80s, which this build lacks; build Zoetrope with "
                        "%s, or export it again with compression turned off",
                        name, package);
    return zoe_fail(error, ZOE_UNSUPPORTED,
                    "needs the extension %.80s, which Zoetrope lacks; export it again without "
                    "that extension",
                    name);
}

bool zoe_gltf_check_extensions(const gltf_reader *reader)
{
    zoe_json_list names;
    if (!zoe_json_array(reader->root, "extensionsRequired", reader->scratch, &names, reader->error))
        return false;
    for (uint32_t i = 0; i < names.count; i++) {
        const char *name = cJSON_IsString(names.items[i]) ? names.items[i]->valuestring : "?";
        if (!is_accepted(name))
            return fail_extension(name, reader->error);
    }
    return true;
}

gltf_pointer zoe_gltf_pointer(const gltf_reader *reader, const cJSON *target)
{
    static const char prefix[] = "/nodes/";
    const char *text =
        zoe_json_text(zoe_gltf_extension(target, "KHR_animation_pointer"), "pointer", NULL);
    if (!text || strncmp(text, prefix, strlen(prefix)) != 0)
        return (gltf_pointer){ZOE_NONE, text};
    const char *digits = text + strlen(prefix);
    char *end;
    const unsigned long node = strtoul(digits, &end, 10);
    if (end == digits || *end != '/' || node >= reader->json.nodes.count)
        return (gltf_pointer){ZOE_NONE, text};
    return (gltf_pointer){(uint32_t)node, end + 1};
}
