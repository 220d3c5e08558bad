/* The ownership of models, and their handles.
 * The allocator may give a freed model's address to the next model, so that address cannot be the
 * handle. A handle is the address of a slot plus the slot's generation, which rises whenever its
 * model is freed. A slot is retired when each of its bytes has been a handle. So no handle is ever
 * given out twice, and each freed model costs the context one byte. */
#include "api/handles.h"

enum { SLOT_BYTES = ZOE_ARENA_ALIGNMENT, FIRST_BLOCK_SLOTS = 64 };

struct zoe_slot {
    _Alignas(SLOT_BYTES) zoe_holding *holding;
    zoe_slot *next_unused;
    uint32_t generation;
};

_Static_assert(sizeof(zoe_slot) == SLOT_BYTES, "the low bits of a handle are its generation");

static bool reserve_slot(zoe_slot_table *table)
{
    if (table->unused)
        return true;
    const size_t count = (size_t)FIRST_BLOCK_SLOTS << table->block_count;
    zoe_slot *block = table->block_count < ZOE_COUNT(table->blocks)
                          ? ZOE_NEW(&table->arena, zoe_slot, count)
                          : NULL;
    if (!block)
        return false;
    for (size_t i = 1; i < count; i++)
        block[i - 1].next_unused = &block[i];
    table->unused = table->blocks[table->block_count++] = block;
    return true;
}

static void free_slot(zoe_slot_table *table, zoe_slot *slot)
{
    slot->holding = NULL;
    if (++slot->generation == SLOT_BYTES)
        return;
    slot->next_unused = table->unused;
    table->unused = slot;
}

/* The address is only compared, so a handle from another context is an error and not a crash. */
static bool is_in_table(const zoe_slot_table *table, const zoe_model *handle)
{
    for (uint32_t i = 0; i < table->block_count; i++)
        if (((uintptr_t)handle - (uintptr_t)table->blocks[i]) / SLOT_BYTES <
            (size_t)FIRST_BLOCK_SLOTS << i)
            return true;
    return false;
}

static zoe_holding *resolve(const zoe_model *handle)
{
    const size_t generation = (uintptr_t)handle % SLOT_BYTES;
    const zoe_slot *slot = (const void *)((const char *)handle - generation);
    return slot->generation == generation ? slot->holding : NULL;
}

zoe_holding *zoe_holding_of(zoe_context *context, const zoe_model *handle)
{
    zoe_holding *holding = is_in_table(&context->slots, handle) ? resolve(handle) : NULL;
    if (holding && !holding->released)
        return holding;
    (void)zoe_misuse(context, "the model is NULL, has been released, or is another context's");
    return NULL;
}

zoe_holding *zoe_ordinary_holding_of(zoe_context *context, const zoe_model *handle)
{
    zoe_holding *holding = zoe_holding_of(context, handle);
    if (!holding || !holding->custom.build)
        return holding;
    (void)zoe_fail(&context->error, ZOE_UNSUPPORTED,
                   "a custom model cannot be prepared, baked, saved or used as a piece");
    return NULL;
}

const zoe_model *zoe_model_of(const zoe_model *handle)
{
    const zoe_holding *holding = handle ? resolve(handle) : NULL;
    return holding ? holding->model : NULL;
}

bool zoe_adopt_as(zoe_context *context, const zoe_holding *made, zoe_model **handle)
{
    zoe_model *model = made->model;
    zoe_holding *holding = ZOE_COPY(&model->arena, made, 1);
    const zoe_color **unpacked = ZOE_NEW(&model->arena, const zoe_color *, model->image_count);
    if (!holding || !unpacked || !reserve_slot(&context->slots)) {
        zoe_model_destroy(model);
        return zoe_fail_memory(&context->error);
    }
    holding->unpacked = unpacked;
    holding->root_record = zoe_model_root_record(model);
    if (holding->rig)
        holding->rig->user_count++;

    holding->next = context->holdings;
    holding->link = &context->holdings;
    if (holding->next)
        holding->next->link = &holding->next;
    context->holdings = holding;

    zoe_slot *slot = holding->slot = context->slots.unused;
    context->slots.unused = slot->next_unused;
    slot->holding = holding;
    *handle = (void *)((char *)slot + slot->generation);
    return true;
}

static bool find_rest_bounds(const zoe_context *context, const zoe_model *model, zoe_box *bounds)
{
    zoe_arena scratch = zoe_arena_create(&context->allocator);
    zoe_actor actor;
    if (zoe_actor_create(&actor, model, &scratch))
        *bounds = zoe_actor_tight_bounds(&actor, context->simd, &scratch);
    const bool ok = !scratch.failed;
    zoe_arena_destroy(&scratch);
    return ok;
}

bool zoe_adopt(zoe_context *context, zoe_model *made, zoe_model **handle)
{
    if (!made)
        return false;
    zoe_holding holding = {.model = made, .backend = zoe_backend_for(made->technique)};
    if (find_rest_bounds(context, made, &holding.rest_bounds))
        return zoe_adopt_as(context, &holding, handle);
    zoe_model_destroy(made);
    return zoe_fail_memory(&context->error);
}

/* Freeing a custom model may leave its rig unused too. */
static void free_if_unused(zoe_context *context, zoe_holding *holding)
{
    while (holding && holding->released && holding->user_count == 0) {
        zoe_holding *rig = holding->rig;
        *holding->link = holding->next;
        if (holding->next)
            holding->next->link = holding->link;
        free_slot(&context->slots, holding->slot);
        zoe_model_destroy(holding->model);
        if (rig)
            rig->user_count--;
        holding = rig;
    }
}

void zoe_holding_unuse(zoe_context *context, zoe_holding *holding)
{
    holding->user_count--;
    free_if_unused(context, holding);
}

zoe_status zoe_model_release(zoe_context *context, zoe_model *model)
{
    if (!model)
        return ZOE_OK;
    zoe_holding *holding = zoe_begin(context) ? zoe_holding_of(context, model) : NULL;
    if (!holding)
        return zoe_finish(context, false);
    holding->released = true;
    free_if_unused(context, holding);
    return ZOE_OK;
}

void zoe_holdings_destroy(zoe_context *context)
{
    for (zoe_holding *holding = context->holdings, *next; holding; holding = next) {
        next = holding->next;
        zoe_model_destroy(holding->model);
    }
    zoe_arena_destroy(&context->slots.arena);
}
