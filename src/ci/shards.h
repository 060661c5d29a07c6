#pragma once

#include <vector>

#include "model/results.h"
#include "subject/workspace.h"

namespace mlassay {

/// Numbers the targets, says in the results what run they belong to, and drops those of the other shards.
/// Each target is in exactly one shard, whatever the machine.
void keep_own_share(const Workspace& workspace, std::vector<Listing>& listings, Results& results);

/// The results of one whole run, from the JSON reports of its shards. A missing shard is among the problems.
/// Throws `Error` for one that is there twice, or is from another run.
Results join_shards(const std::vector<std::string>& files);

}  // namespace mlassay
