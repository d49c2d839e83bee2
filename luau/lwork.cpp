#include "lwork.h"

#include "lapi.h"
#include "ldo.h"
#include "lstate.h"

LUAW_THREAD lua_Work luaW_work = {INT64_MAX / 2, 0, {}};

// Not inlined, so that the interpreter keeps the address rather than asking for it at each instruction.
LUAU_NOINLINE lua_Work* lua_work()
{
    return &luaW_work;
}

void luaW_refuse(lua_State* L)
{
    // Category 0 is the game's own, and so are the threads that use it.
    if (L->activememcat == 0)
        return;

    // The meter notes the line.
    if (void (*interrupt)(lua_State*, int) = L->global->cb.interrupt)
        interrupt(L, LUAW_REFUSING);
    luaD_throw(L, LUA_ERRMEM);
}

void lua_watch(lua_State* L, int idx, int mark, void (*onwrite)(lua_State* L, int mark, const char* key))
{
    hvalue(luaA_toobject(L, idx))->watched = uint8_t(mark);
    L->global->onwrite = onwrite;
}

void luaW_written(lua_State* L, LuaTable* table, const TValue* key, const TValue* old)
{
    if (table->watched == LUAW_BUILTINS)
    {
        if (iscfunction(old) || (ttistable(old) && hvalue(old)->watched))
            L->gt->safeenv = false;
    }
    else if (ttisstring(key))
    {
        L->global->onwrite(L, table->watched, svalue(key));
    }
}
