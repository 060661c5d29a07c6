#pragma once

#include "base/descriptor.h"

namespace mlassay {

/// Closes the network to this process and its children for good, and the calls that change what Landlock leaves open.
/// An early Landlock lets any file be cut short. False where the kernel takes no filter.
bool restrict_system_calls(bool closes_truncate);

/// From now on each `connect` waits for a ruling through the descriptor, and there are no datagram sockets, which need
/// no `connect`. Where the kernel gives no such descriptor, every `connect` is refused.
Descriptor hold_connections();

}  // namespace mlassay
