# Worked examples and laws for Guild Party. `evenhand check guild_party` plays them.
# Each example fixes the cards and switches that it relies on.

laws:
  silver: {at_least: 0}
  score: {at_least: 0}
  exp: {at_least: 0}
  members: {at_least: 0}
  quests: {at_least: 0}
  actions left: {at_least: 0, at_most: actions_per_round}

players: 1
rules: {difficulty: 5, difficulty_model: tracks, actions_per_round: 3}
edit:
  spawn_tracks:
    "5, 1": {effect: draw 1 rare}
    "5, 2": {effect: draw 2 commons}
    "5, 3": {effect: draw 1 legendary}
    "5, 4": {effect: draw 1 common per 2 commons}
    "5, 5": {effect: draw 1 rare}
    "5, 6": {effect: draw 1 common per player}
    "5, 7": {effect: draw 1 legendary per 2 rares}
  # Guild Masters are dealt at random, so none may have an ability.
  guild_masters:
    Brannoc the Bold: &plain {ability: none}
    Isolde the Learned: *plain
    Wren the Far-Sighted: *plain
    Silas the Sly: *plain
    Hilda the Unbroken: *plain
    Mother Aveline: *plain
    Marshal Corvin: *plain
    Odo the Thrifty: *plain
  adventurers:
    Maple the Builder: {count: 1, class: hunter, cost: 3, ability: "onboard another hunter: gain 1 silver"}
    Poacher: {count: 3, class: hunter, cost: 2, ability: none}
    Farmhand: {count: 2, class: warrior, cost: 1, ability: none}
    Eager Squire: {count: 2, class: warrior, cost: 2, str: 2, ability: "quest: quest for free"}

examples:
  A lone player who never quests loses in round 7:
    rules: {starting_commons: 3, starting_rares: 2, starting_legendaries: 1, quest_limit: 15, starting_hand: 0}
    moves:
      - expect: {quests: {table: 6}}
      - {repeat: done, until: {round: 2}}
      - expect: {quests: {table: 7}}
      - {repeat: done, until: {round: 3}}
      - expect: {quests: {table: 9}}
      - {repeat: done, until: {round: 4}}
      - expect: {quests: {table: 10}}
      - {repeat: done, until: {round: 5}}
      - expect: {quests: {table: 12}}
      - {repeat: done, until: {round: 6}}
      - expect: {quests: {table: 13}}
      - {repeat: done, until: {round: 7}}
      - expect: {quests: {table: 14}}
      - {repeat: done, until: {game_over: yes}}
    expect:
      quests: {table: 16}
      round: 7
      ending: overrun
      winner: nobody

  Silver from a contract pays for a second Onboard:
    rules: {contract_silver: 1}
    position:
      silver: {1st: 1}
      hands: {1st: [Farmhand, Farmhand]}
    moves:
      - onboard Farmhand
      - expect: {silver: {1st: 0}, not_allowed: [onboard Farmhand, contract]}
      - finish the action
      - 1st: [contract Farmhand, finish the action]
      - expect: {silver: {1st: 1}}
      - onboard Farmhand
    expect:
      members: {1st: 2}
      silver: {1st: 0}

  Maple pays once a round, however many hunters follow her:
    position:
      silver: {1st: 10}
      hands: {1st: [Maple the Builder, Poacher, Poacher, Poacher]}
    moves:
      - 1st: [onboard Maple the Builder, finish the action]
      - {repeat: done, until: {round: 2}}
      - expect: {silver: {1st: 7}}
      - 1st: [onboard Poacher, onboard Poacher, finish the action]
      - expect: {silver: {1st: 4}} # 7 - 2 - 2 + 1
      - 1st: [onboard Poacher, finish the action]
    expect:
      round: 2
      silver: {1st: 2}

  Step 4 adds 2 commons to a board with 4:
    rules: {starting_commons: 4, starting_rares: 0, starting_legendaries: 0, starting_hand: 0}
    position: {round: 4}
    moves: [{repeat: done, until: {round: 5}}]
    expect:
      quests: {table: 6}

  Step 4 adds 3 commons to a board with 6:
    rules: {starting_commons: 6, starting_rares: 0, starting_legendaries: 0, starting_hand: 0}
    position: {round: 4}
    moves: [{repeat: done, until: {round: 5}}]
    expect:
      quests: {table: 9}

  Step 6 adds 2 commons when two play:
    players: 2
    rules: {starting_commons: 5, starting_rares: 0, starting_legendaries: 0, starting_hand: 0}
    position: {round: 6}
    moves: [{repeat: done, until: {round: 7}}]
    expect:
      quests: {table: 7}

  Each Regroup allows one more party:
    rules: {regroup_parties: 1}
    moves:
      - regroup
      - expect: {extra parties: {1st: 1}}
      - regroup
      - expect: {extra parties: {1st: 2}}
      - regroup
    expect:
      extra parties: {1st: 3}

  A member whose card says so quests for free, while another costs 1 silver:
    rules: {starting_commons: 0, starting_rares: 0, starting_legendaries: 1, quest_fee: 1, starting_hand: 0}
    edit:
      spawn_tracks: {"5, 1": {effect: draw 1 common}}
      adventurers: {Farmhand: {str: 1}}
      quests:
        Cellar Rats: {rarity: common, str: 3, int: 0, agi: 0, damage: 0, requires: ~, loot: none}
    position:
      silver: {1st: 5}
      hands: {1st: [Eager Squire, Farmhand]}
      common deck: {top: [Cellar Rats]}
    moves:
      - 1st: [onboard Eager Squire, onboard Farmhand, finish the action]
      - {repeat: done, until: {round: 2}}
      - expect: {silver: {1st: 2}}
      - 1st: [regroup, pass, pass]
      - 1st: [take on Cellar Rats, send Eager Squire, send Farmhand, close the party]
      - {repeat: done, until: {round: 3}}
    expect:
      score: {1st: 1}
      silver: {1st: 1}
