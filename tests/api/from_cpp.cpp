// The header as C++ sees it: it must compile, link and run.
#include <zoetrope.h>

#include <cstdio>
#include <memory>

int main()
{
    zoe_context *context;
    if (zoe_context_create(nullptr, &context) != ZOE_OK)
        return 1;
    const std::unique_ptr<zoe_context, void (*)(zoe_context *)> owner(context, zoe_context_destroy);

    int calls = 0;
    zoe_player_desc options = {sizeof options};
    options.adjust = [](void *user, zoe_player *) { ++*static_cast<int *>(user); };
    options.user = &calls;
    zoe_play_desc play = {sizeof play};
    play.clip = "walk";
    play.repeat = ZOE_REPEAT_PING_PONG;

    zoe_model *model;
    zoe_player *player;
    float head[16];
    if (zoe_model_load_builtin(context, "character", &model) ||
        zoe_player_create(context, model, &player) || zoe_player_configure(player, &options) ||
        zoe_player_play(player, &play) || zoe_player_locate(player, "head.top", head)) {
        std::fprintf(stderr, "%s\n", zoe_context_message(context));
        return 1;
    }
    return calls == 1 && head[13] > 1 ? 0 : 1;
}
