#include "examine/schedule.h"

#include <algorithm>
#include <deque>
#include <map>
#include <mutex>
#include <thread>

namespace mlassay {
namespace {

/// The networks of a file are learned from the same roots, which two workers would both run.
std::deque<std::size_t>::iterator next_for(std::size_t worker, std::deque<std::size_t>& queue,
                                           const std::vector<const Target*>& targets,
                                           const std::vector<std::string>& files) {
    const auto is_free = [&](std::size_t i) {
        const std::string& file = targets[i]->module.file;
        return !targets[i]->is_network() || file == files[worker] || std::ranges::find(files, file) == files.end();
    };
    const auto found = std::ranges::find_if(queue, is_free);
    return found == queue.end() ? queue.begin() : found;
}

}  // namespace

void for_each_target(const std::vector<const Target*>& targets, std::size_t workers, Cancellation& cancellation,
                     const TargetJob& job) {
    std::map<Prelude, std::deque<std::size_t>> queues;
    for (std::size_t i = 0; i < targets.size(); ++i) queues[targets[i]->prelude].push_back(i);
    for (auto& [prelude, queue] : queues)
        std::ranges::stable_partition(queue, [&](std::size_t i) { return targets[i]->is_annotated(); });
    std::size_t waiting = targets.size();
    std::vector<std::string> files(workers);  // that each is working on
    std::mutex mutex;
    std::exception_ptr failure;

    const auto work = [&](std::size_t worker) {
        auto queue = queues.end();
        std::unique_lock lock(mutex);
        while (waiting > 0 && !cancellation.requested()) {
            if (queue == queues.end() || queue->second.empty()) {
                // Annotated targets were asked for, so they go before the others can use up the time.
                queue = std::ranges::max_element(queues, {}, [&](const auto& entry) {
                    return std::pair(!entry.second.empty() && targets[entry.second.front()]->is_annotated(),
                                     entry.second.size());
                });
            }
            const auto next = next_for(worker, queue->second, targets, files);
            const std::size_t target = *next;
            queue->second.erase(next);
            files[worker] = targets[target]->module.file;
            const double share = std::min(1.0, static_cast<double>(workers) / static_cast<double>(waiting--));
            lock.unlock();
            try {
                job(worker, target, share);
                lock.lock();
            } catch (...) {
                lock.lock();
                if (!failure) failure = std::current_exception();
                cancellation.request();
            }
        }
    };
    {
        std::vector<std::jthread> threads;
        for (std::size_t worker = 0; worker < std::min(workers, targets.size()); ++worker)
            threads.emplace_back(work, worker);
    }
    if (failure) std::rethrow_exception(failure);
}

}  // namespace mlassay
