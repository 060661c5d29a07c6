#pragma once

#include <string>

#include "base/files.h"

namespace mlassay {

/// Leaves the whole new content or the old one, also if the disk is full. The file may be new. One that exists keeps
/// its owner, group, permissions and links. A pipe, a device or one of the process's own descriptors is just written
/// to. Throws `Error`, also for a file that is read-only, whoever runs this.
void replace_file(const fs::path& path, const std::string& content);

}  // namespace mlassay
