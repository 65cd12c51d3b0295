-- One worker reports on itself and asks whether one of its waiting calls may go.
-- KEYS[1] holds each worker's last report and the shared pace; KEYS[2], when each lane was last served;
-- KEYS[3], when the last minute's worth of calls went, by their turns.
-- Every report is whole, so a flushed Redis is right again within a second, and calls stay evenly spaced meanwhile.

local SLACK = 0.25 -- how much lateness a call may make up for
local OFFER_LIFE, OPEN_LIFE, WINDOW = 1.5, 8, 61
local TOTALS_LIFE = 0.005 -- for each worker

local ask = cjson.decode(ARGV[1])
local clock = redis.call('TIME')
local now = clock[1] + clock[2] / 1e6
local pace = { next = 0, turn = 0, learned = 0, learned_at = 0, hold_until = 0 }
local me, reports = ask.report, {}
me.at = now

local kept = redis.call('HGET', KEYS[1], 'pace')
if kept then pace = cjson.decode(kept) end

-- A worker with no call waiting makes do with the last totals, or the work would grow as the square of the fleet.
local reads_all = #me.offers > 0 or ask.cut or now >= (pace.totals_until or 0)
if reads_all then
  local fields = redis.call('HGETALL', KEYS[1])
  for i = 1, #fields, 2 do
    if fields[i] ~= 'pace' and fields[i] ~= ask.worker then
      local report = cjson.decode(fields[i + 1])
      if now - report.at > WINDOW then redis.call('HDEL', KEYS[1], fields[i]) else table.insert(reports, report) end
    end
  end
end
table.insert(reports, me)

for turn, seconds in pairs(ask.late) do redis.call('ZADD', KEYS[3], 'XX', 'INCR', seconds, turn) end

if ask.cut then
  pace.learned, pace.learned_at = ask.cut.interval, now
  pace.hold_until = math.max(pace.hold_until, now + ask.cut.hold)
end

-- By priority, then the lane that has waited longest for its turn, then the older job.
local function before(a, b)
  if a.rank ~= b.rank then return a.rank < b.rank end
  if a.turn ~= b.turn then return a.turn < b.turn end
  return a.age < b.age
end

local function best_offer(report)
  local best
  for _, offer in ipairs(report.offers) do
    offer.turn = tonumber(redis.call('HGET', KEYS[2], offer.lane)) or 0
    if not best or before(offer, best) then best = offer end
  end
  return best
end

local mine = best_offer(me)
local open, tokens, accepted, span, ahead, tokens_ahead = 0, 0, 0, 0, 0, 0
for _, report in ipairs(reports) do
  local age = now - report.at
  tokens, accepted, span = tokens + report.tokens, accepted + report.accepted, math.max(span, report.span)
  if age < OPEN_LIFE then open = open + report.open end
  local theirs = mine and report ~= me and age < OFFER_LIFE and best_offer(report)
  if theirs and before(theirs, mine) then ahead, tokens_ahead = ahead + 1, tokens_ahead + theirs.tokens end
end

if reads_all then pace.accepted, pace.span, pace.totals_until = accepted, span, now + #reports * TOTALS_LIFE end

-- Room is left for the workers with a better claim, but nobody waits for one that does not come.
local answer = { wait = 0.25, accepted = pace.accepted, span = pace.span }
if mine then
  local due = math.max(pace.next, pace.hold_until)
  local oldest = ask.window and redis.call('ZRANGE', KEYS[3], -ask.window.calls, -ask.window.calls, 'WITHSCORES')[2]
  local room_at = oldest and tonumber(oldest) + ask.window.seconds or 0
  if math.max(due, room_at) + ahead * ask.interval > now then
    local first_at = math.max(due, room_at) + math.max(ahead - 1, 0) * ask.interval
    answer.wait = math.max(first_at - now, 0.02 * math.min(ahead, 1))
  elseif ask.max_concurrent and open + ahead >= ask.max_concurrent then
    answer.wait = 0.05
  elseif not (ask.tpm and tokens + tokens_ahead > 0 and tokens + tokens_ahead + mine.tokens > ask.tpm) then
    answer.lane, answer.wait = mine.lane, 0
    pace.next, pace.turn = math.max(due, now - SLACK) + ask.interval, pace.turn + 1
    me.open, me.tokens, me.offers = me.open + 1, me.tokens + mine.tokens, {}
    redis.call('HSET', KEYS[2], mine.lane, pace.turn)
    redis.call('EXPIRE', KEYS[2], 600)
    if ask.window then
      answer.turn = pace.turn
      redis.call('ZADD', KEYS[3], string.format('%.3f', now), pace.turn)
      redis.call('ZREMRANGEBYRANK', KEYS[3], 0, -ask.window.calls - 1)
      redis.call('EXPIRE', KEYS[3], math.ceil(ask.window.seconds))
    end
  end
end

redis.call('HSET', KEYS[1], 'pace', cjson.encode(pace), ask.worker, cjson.encode(me))
redis.call('EXPIRE', KEYS[1], math.ceil(math.max(pace.hold_until - now, 0)) + 600)
answer.learned, answer.learned_ago, answer.hold = pace.learned, now - pace.learned_at, pace.hold_until - now
return cjson.encode(answer)
