#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/descriptor.h"

namespace mlassay {

/// Whether this kernel can keep a process from writing outside given folders.
bool kernel_confines();
constexpr std::string_view kWithoutLandlock =
    "this kernel has no Landlock, so only Python's own hooks guard your files: native code can get past them";

/// Whether the kernel's sandbox refuses every rename and link from one folder to another, as its first version does.
bool kernel_refuses_moves();

/// Whether the kernel's sandbox closes the Unix sockets outside that have a name and no path.
bool kernel_scopes_abstract_sockets();

/// From now on, this process and all that it starts may write only below `writable` and open no network socket,
/// as far as the kernel can enforce that. Throws `Error`.
/// Where Landlock leaves Unix sockets open, the result is for a `SocketGate`, without which no `connect` returns.
Descriptor confine(const std::vector<std::string>& writable);

}  // namespace mlassay
