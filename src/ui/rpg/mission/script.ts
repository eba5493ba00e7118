import type { Part } from '../../../engine/rpg/mission/target.js';
import type { Way } from '../../../engine/rpg/world.js';
import type { SceneLine } from '../shell/scene.js';

/** Each list of lines is one page, and must fit a terminal of 80 by 24. */
interface ChapterScript {
  readonly title: string;
  readonly fights: Record<Part, string>;
  readonly opening: readonly SceneLine[];
  /** The team weighs the two ways. */
  readonly plan: readonly SceneLine[];
  /** How each way turned out, which opens the page before the boss. */
  readonly outcomes: Record<Way, string>;
  readonly boss: readonly SceneLine[];
  readonly after: readonly SceneLine[];
  /** One short line, for the story so far. */
  readonly recap: string;
}

// biome-ignore format: a script
export const SCRIPT: readonly ChapterScript[] = [
  {
    title: 'Trouble at the Bakery',
    fights: { opening: 'The shop floor', safe: 'The back door', bold: 'The flour chute', boss: 'The ovens' },
    opening: [
      'Something has broken into the Danville bakery and eaten everything but the bagels.',
      ['sari', 'I watched it through the window. Attack, wind up, heavy blow, and round again. They all have a pattern, and they all show what comes next.'],
      ['bo', 'So hit it while it winds up, and guard the big one. It will trip over its own feet.'],
      ['p', '"Small monster. Probably." He turns the card over. "You first."'],
    ],
    plan: [
      'Pawprints lead through the flour to the kitchen. The team huddles behind the counter.',
      ['sari', 'The back door has one guard, and the first-aid box hangs beside it.'],
      ['bo', 'The flour chute has two, so you would want a second monster. But it ends right above their leader. We could drop a sack on it.'],
      ['sari', 'Either way, these ones guard. Time for your signature move: every role has one, and it takes three turns to come back.'],
      ['p', '"Your call, agent."'],
    ],
    outcomes: { safe: 'You slip in by the back door, with full pockets.', bold: 'You land in the kitchen. So does the sack, on the leader.' },
    boss: [
      ['sari', 'Three of them, one of each role. Strikers beat Giants, Giants beat Walls, Walls beat Strikers. One monster will not do.'],
      ['bo', 'The forest has a trail for each role. Weaken one, throw a ball, done. I will keep these three busy with bagels.'],
      ['p', '"Bring an answer to each. Switch while they wind up."'],
    ],
    after: [
      'The leader sits down in the flour and sneezes. Its collar has a tag: PROTOTYPE 1. IF FOUND, FEAR ME. Below that is a return address at the docks.',
      ['bo', 'A prototype! Then he has better ones. Bring me OC, and I will train yours in the laboratory.'],
      ['sari', 'His strays are all over my forest. O.W.C.A. pays a bounty on each, and posts new ones after every case.'],
    ],
    recap: 'A collar in the bakery led to the docks.',
  },
  {
    title: 'Night Shift at the Docks',
    fights: { opening: 'The gate', safe: 'Along the quay', bold: 'Up the crane', boss: 'Warehouse 9' },
    opening: [
      'Fog, rope, and forty crates stencilled NOT PARTS FOR A SECRET MACHINE.',
      ['bo', 'The one at the gate has a lunch box. It stops in the middle of a fight, eats, and feels better. I respect that.'],
      ['sari', 'While it eats, it is not hitting you. That is your turn to switch or drink. Or a Giant can stomp on the sandwich.'],
      ['p', '"It has two sandwiches. I counted."'],
    ],
    plan: [
      'The foreman is in Warehouse 9. Agent P lays out a map, and holds it down with a fish.',
      ['sari', 'We follow the quay, behind the nets. Two sleepy guards, and the harbour nurse owes me potions.'],
      ['bo', 'Or we take the crane. The guards up there are tough, but so is the pay. And then we have a crane, Sari. And the foreman has a roof.'],
      ['sari', 'You cannot drive a crane.'],
      ['bo', 'Not gently.'],
    ],
    outcomes: { safe: 'The nurse fills your bag, and points to a side door.', bold: 'Bo lowers a crate through the roof. Something inside says "ow".' },
    boss: [
      ['sari', 'The foreman comes last, and it heals. Do not wear out its answer on the first two.'],
      ['p', '"A monster on the bench still recharges. A monster that faints does not come back."'],
    ],
    after: [
      'The crates hold loudspeakers, hundreds of them, and a delivery note for the top of the radio mast.',
      ['bo', 'These play just one note. Too low for people. Sari, what hears that low?'],
      ['sari', 'Every monster I have ever met.'],
      'Agent P draws a worried face on a card, and files it.',
      ['p', '"Some crates went to the hills. When you want a change, lead an Expedition. It is in the menu."'],
    ],
    recap: 'The crates were bound for the radio mast.',
  },
  {
    title: 'The Radio Mast',
    fights: { opening: 'The twins', safe: 'The stairs', bold: 'The cable', boss: 'The top platform' },
    opening: [
      'At the foot of the mast, a screen flickers on.',
      ['doctor', 'A platypus and an intern? I am Dr. Asep Spakbor, and this mast will carry my Obey-o-Phone to every monster in the land. One hum, and they all do as I say. Somebody finally will! Twins, confuse them.'],
      ['sari', 'They swap places to get the edge on you. But they show who comes in, so you can switch on the same turn and be waiting.'],
    ],
    plan: [
      'Three hundred steps go up. So does one thick cable.',
      ['sari', 'The stairs. Two guards on a landing, with a cupboard of supplies. And a handrail.'],
      ['bo', 'That cable charges his best monster. Pull it, and the thing wakes up tired.'],
      ['sari', 'It is guarded by something the size of a shed.'],
      ['bo', 'One shed! With three moves! Guard every third, and it is practically a dance.'],
    ],
    outcomes: { safe: 'Three hundred steps later, you have potions and no breath.', bold: 'The cable comes out with a pop. High above, something yawns.' },
    boss: [
      ['doctor', 'You climbed all this way? Nobody ever climbs all this way. Guards! Throw them off. Gently, there are children below.'],
      ['p', '"The first one swaps. Hurt it before it leaves: it stays hurt."'],
    ],
    after: [
      'You pull the plug, and the mast falls silent. So does the doctor, but only to find his other microphone.',
      ['doctor', 'That was the spare! The real one is somewhere you will never look!'],
      'Behind him, a window shows the inside of a waterwheel.',
      ['sari', 'Should we tell him?'],
    ],
    recap: 'The mast fell silent, but it was the spare.',
  },
  {
    title: 'Under the Old Mill',
    fights: { opening: 'The pens', safe: 'The canteen', bold: 'The waterwheel', boss: 'The veterans' },
    opening: [
      'Under the mill is a factory, and in the factory are rows of pens. Each has a name on it, a blanket, and a bowl.',
      ['sari', 'He takes good care of them. I did not expect that. Careful, these two are berserkers: one wind-up, two heavy blows.'],
      ['bo', 'So after the first guard it is wide open, and also about to flatten you. Lovely. Or stomp the wind-up, and get neither.'],
      ['p', '"Count its HP before you get greedy."'],
    ],
    plan: [
      'Three veterans block the lift. Agent P draws the floor plan from memory, with the fire exits.',
      ['sari', 'Through the canteen. It is the long way, but he stocks better potions than we do.'],
      ['bo', 'Ride the waterwheel, and we come out behind the oldest one, with a great deal of water.'],
      ['sari', 'A bucket holds two monsters. One of ours stays behind.'],
      ['p', '"Then look at who is down there, and leave the right one."'],
    ],
    outcomes: { safe: 'You leave the canteen with potions, and an IOU on the till.', bold: 'You arrive with half the river. The oldest veteran gets most of it.' },
    boss: [
      'The veterans look less fierce than tired.',
      ['sari', 'A healer, a swapper, and a berserker at the end. Everything we have learnt, in a row.'],
      ['p', '"Drink while they heal or wind up. If we lose, the potions are on me."'],
    ],
    after: [
      'By the lift hangs a framed poster: MY FIRST MONSTER SHOW, BY ASEP, AGE 9. Pinned to it are fifty tickets. None has been torn.',
      ['bo', 'Oh. Nobody came.'],
      'Agent P takes one and tucks it into his hat. The lift has a single button, marked ME.',
    ],
    recap: 'Under the mill: a lift, and unsold tickets.',
  },
  {
    title: "The Doctor's Finest",
    fights: { opening: 'The ushers', safe: 'The stalls', bold: 'The understudy', boss: 'The grand finale' },
    opening: [
      'The lift opens on the foyer of a theatre. Somewhere behind the doors, the Obey-o-Phone hums.',
      ['bo', 'It is nearly at full power. Three ushers, all small, all furious.'],
      ['sari', 'Small means that a well-timed signature move finishes one. Knock it out first, and its blow never lands.'],
      ['p', '"Tickets, please," he shows the ushers. It does not work.'],
    ],
    plan: [
      'The last plan is made on the back of a programme.',
      ['sari', 'Through the stalls, all together. The snack bar has enough potions for the whole team.'],
      ['bo', 'His champion rehearses with an understudy. Beat that, and I can keep the champion rehearsing until it is worn out. But the trapdoor fits one monster.'],
      ['sari', 'One against one, and the champion\'s own pattern. I hate to say it, but it would be good practice.'],
      ['bo', 'Somebody write that down.'],
    ],
    outcomes: { safe: 'You reach the front row, clinking with potions.', bold: 'Behind the curtain, the champion is on its ninetieth rehearsal.' },
    boss: [
      ['doctor', 'Thirty years I have waited for an audience, and I get you. Very well! Sit anywhere. Behold the three finest monsters in all of Danville!'],
      ['sari', 'The champion winds up twice in its round. The second time, two heavy blows follow.'],
      ['p', '"You know all this. Go on."'],
    ],
    after: [
      "The champion topples backwards, straight through the Obey-o-Phone. The hum sinks to a burp, and stops.",
      'All over Danville, monsters blink, put down whatever they were chewing, and wander home to the forest.',
      ['sari', 'I had better go and open the gate.'],
    ],
    recap: 'The Obey-o-Phone is scrap. Danville is safe.',
  },
];
