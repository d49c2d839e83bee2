// Work: a count of what the virtual machine does, in units of about a nanosecond. `bjs.patch` charges it
// wherever time goes, so that a budget bounds a script's time and yet never reads a clock.
#pragma once

#include "lua.h"

#include <stdint.h>

#ifdef _MSC_VER
#define LUAW_THREAD __declspec(thread)
#else
#define LUAW_THREAD __thread
#endif

// `Work` in src/bots/lua/luau.rs is the same.
struct lua_Work
{
    int64_t left;
    // What it costs to reach something that is not in the processor's cache. It is 0 for a script that all fits.
    int64_t miss;
    // A model of that cache, emptied for each think: what was last reached through each line.
    uint32_t cached[2048];
};

// A think runs to its end on one thread, so one count serves every script on that thread.
extern LUAW_THREAD lua_Work luaW_work;

LUA_API lua_Work* lua_work();

// For work that is soon over. The check comes with the next instruction.
inline void luaW_add(int64_t units)
{
    luaW_work.left -= units;
}

// Reaches a part of an object, which is known by its serial number so that the price is the same on every run.
inline void luaW_touch(lua_Work* work, uint32_t serial, uint32_t part)
{
    if (work->miss == 0)
        return;

    uint32_t tag = (serial * 0x9e3779b1u + part) * 0x85ebca6bu;
    uint32_t& line = work->cached[tag >> 21];
    if (line != tag)
        work->left -= part == 0 ? work->miss : work->miss / 2;
    line = tag;
}

// What the interrupt is called with when work is refused. It must not raise an error then.
#define LUAW_REFUSING 100

// Raises the error that a failed allocation does, so it may be called wherever one could fail.
LUAI_FUNC void luaW_refuse(lua_State* L);

// For work that could be long, before it is done.
inline void luaW_spend(lua_State* L, int64_t units)
{
    if ((luaW_work.left -= units) < 0)
        luaW_refuse(L);
}

// For making or rebuilding something. What is small is never refused, because raising an error needs memory.
inline void luaW_reserve(lua_State* L, int64_t units)
{
    if (units > 2000)
        luaW_spend(L, units);
    else
        luaW_add(units);
}

// For rebuilding a table, at one price that is known beforehand. While it lasts, no miss of the cache is charged.
struct luaW_Bulk
{
    luaW_Bulk(lua_State* L, int64_t units)
        : miss(luaW_work.miss)
    {
        luaW_reserve(L, units);
        luaW_work.miss = 0;
    }

    ~luaW_Bulk()
    {
        luaW_work.miss = miss;
    }

    int64_t miss;
};

// A table that holds built-in functions. When one is replaced, the running script stops taking short cuts to them.
#define LUAW_BUILTINS 1

// Marks a table with LUAW_BUILTINS, or with a higher number for which `onwrite` is told of each field that is assigned.
LUA_API void lua_watch(lua_State* L, int idx, int mark, void (*onwrite)(lua_State* L, int mark, const char* key));
