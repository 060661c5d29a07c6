#pragma once

namespace mlassay {

/// Closes the network to this process and its children for good, and the calls that change what Landlock leaves open.
/// An early Landlock lets any file be cut short. False where the kernel takes no filter.
bool restrict_system_calls(bool closes_truncate);

}  // namespace mlassay
