#include "anim/pose.h"

#include <string.h>

_Static_assert(sizeof(zoe_transform) == ZOE_PLANES * sizeof(float), "one plane for each field");

zoe_transform zoe_pose_local(const zoe_pose *pose, uint32_t node)
{
    float fields[ZOE_PLANES];
    for (size_t plane = 0; plane < ZOE_PLANES; plane++)
        fields[plane] = pose->planes[plane * pose->stride + node];
    zoe_transform parent_from_node;
    memcpy(&parent_from_node, fields, sizeof fields);
    return parent_from_node;
}

void zoe_pose_set_local(zoe_pose *pose, uint32_t node, zoe_transform parent_from_node)
{
    float fields[ZOE_PLANES];
    memcpy(fields, &parent_from_node, sizeof fields);
    for (size_t plane = 0; plane < ZOE_PLANES; plane++)
        pose->planes[plane * pose->stride + node] = fields[plane];
}

zoe_affine zoe_pose_model_from_node(const zoe_pose *pose, uint32_t node)
{
    zoe_affine ancestor_from_node = ZOE_AFFINE_IDENTITY;
    for (; node != ZOE_NONE; node = pose->model->nodes[node].parent)
        ancestor_from_node = zoe_affine_mul(zoe_affine_from_transform(zoe_pose_local(pose, node)),
                                            ancestor_from_node);
    return ancestor_from_node;
}
