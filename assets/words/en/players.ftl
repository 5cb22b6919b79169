## The steps of help for one player.

aid_none = No help
aid_little = A little help
aid_lots = Lots of help
aid_most = All the help
