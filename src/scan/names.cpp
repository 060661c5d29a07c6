#include "scan/names.h"

#include <algorithm>
#include <utility>

namespace mlassay {

NamePool::Slot& NamePool::Part::slot_for(std::size_t hash, std::string_view text) {
    for (std::size_t at = hash / kParts;; ++at) {
        Slot& slot = slots[at & (slots.size() - 1)];
        if (slot.text == nullptr || (slot.hash == hash && *slot.text == text)) return slot;
    }
}

Name NamePool::intern(std::string_view text) {
    constexpr std::size_t kFewestSlots = 16;
    if (text.empty()) return {};
    const std::size_t hash = std::hash<std::string_view>()(text);
    Part& part = parts_[hash % kParts];
    const std::scoped_lock lock(part.mutex);
    if (4 * part.texts.size() >= 3 * part.slots.size()) {
        const std::size_t size = std::max(kFewestSlots, 2 * part.slots.size());
        for (const Slot& old : std::exchange(part.slots, std::vector<Slot>(size))) {
            if (old.text != nullptr) part.slot_for(old.hash, *old.text) = old;
        }
    }
    Slot& slot = part.slot_for(hash, text);
    if (slot.text == nullptr) slot = {hash, &part.texts.emplace_back(text)};
    return Name(slot.text);
}

}  // namespace mlassay
