// These belong to the Stage, which sets them before each line. See src/variables.rs.
VAR fondness = 0.0
VAR tiredness = 0.0
VAR debt = 0
VAR kegs = 0

VAR purse = 7

-> greeting

=== greeting ===
{
- fondness >= 0.5:
    Mara: There's my favourite stray. Come where I can see you. # gesture mara beckon
- fondness < 0.0:
    Mara: You again. # gesture mara frown
- else:
    Mara: Shut the door, you're letting the river in. # gesture mara nod
}
{ tiredness > 0.4:
    She has added the same column three times, and has three answers.
}
-> topics

=== topics ===
+ [Ask for an ale]
    -> ale
+ {debt > 0 && purse >= debt} [Pay the {debt} pence that you owe]
    -> pay
* {tiredness > 0.4} [Offer to check her sums]
    -> sums
* [Dry off by the fire]
    -> fire
+ [Say good night]
    -> farewell

=== ale ===
Hero: An ale, please. On the slate.
{ debt >= 6 && fondness < 0.5:
    Mara: The slate says {debt} pence. The slate is full. # gesture mara frown
    -> topics
}
{ kegs == 0:
    Mara: Wick! We're dry. # gesture mara beckon
    The potboy sighs, and goes down to the cellar. # walk wick cellar
    He rolls a keg back to the tap. # walk wick tap
    ~ kegs = kegs + 1
}
~ debt = debt + 2
Wick: One ale, mostly foam. # gesture wick bow
Mara: That makes {debt} pence.
-> topics

=== pay ===
You count {debt} wet pennies onto the ledger.
~ purse = purse - debt
~ debt = 0
~ fondness = fondness + 0.2
Mara: I had you down as a dead loss. Now I must cross something out. # gesture mara nod
-> topics

=== sums ===
Hero: You have carried the one into the price of eels.
Mara: Have I. And what else would you like to tell me about my own books?
* [That anyone would slip, at this hour]
    Hero: Only that anyone would, at this hour. Let me finish the page. # gesture hero bow
    ~ fondness = fondness + 0.2
    ~ tiredness = 0.1
    Mara: Go on, then. Mind the eels. # gesture mara nod
* [That the potboy could do better]
    Hero: That Wick could do better, and he counts on his toes. # gesture hero shrug
    ~ fondness = fondness - 0.5
    Mara: Wick has never owed me a penny. # gesture mara frown
- -> topics

=== fire ===
You drip your way over to the hearth. # walk hero hearth
Mara: The ferry won't run before noon, if that's what you are steaming about. # gesture mara shrug
Warmer, you come back to her table. # walk hero mara
-> topics

=== farewell ===
Hero: Good night, Mara. # gesture hero bow
{
- fondness >= 0.5:
    Mara: Take the room over the kitchen. It's the warm one.
- debt > 0:
    Mara: Good night. That's {debt} pence, and I sleep lightly.
- else:
    Mara: Good night.
}
-> END
